"""The knn-course command: working folders, editions and releases."""
