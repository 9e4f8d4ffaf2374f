# %% [markdown]
# # 11 · Project: your own data
#
# *About 60 minutes. You need lessons 01 to 06, and section 4 of lesson 09.*
#
# What can KNN predict from a table that you care about? This notebook takes any table from a file
# to an honest result. The work is done in plain pandas and scikit-learn, so you can take the code
# with you. You will:
#
# - inspect a table, and decide which columns are fair to use;
# - handle text and missing cells inside a pipeline;
# - choose K, compare with two rivals, and test once;
# - report what you found, and how sure you are.
#
# Run it once as it is: it then predicts the sex of the Palmer penguins, from the researchers' raw
# table. Then come back with your own file.

# %%
import warnings

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from IPython.display import display
from sklearn.compose import ColumnTransformer
from sklearn.dummy import DummyClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import ConfusionMatrixDisplay, RocCurveDisplay
from sklearn.model_selection import GridSearchCV, StratifiedKFold, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from course_utils import check, explore_k, load_dataset, progress, read_table, upload_table

# %% [markdown]
# ## 1. Your table
#
# You need a CSV, text or Excel file with a row for each case, and one column that holds the class
# to predict: the **target**. A few hundred rows or more work best. Upload it here, or note its
# path.

# %%
upload_table()

# %% [markdown]
# Put the file's name in `FILE`, in quotes, and the target column's name in `TARGET`. Then choose
# *Run > Run All Cells*. If `read_table` is unsure about your file, its message names a keyword to
# add to the call. In a file with no header, the columns are called `column_1`, `column_2` and so
# on.

# %%
FILE = None  # for example "my_data.csv", or r"C:\data\my_data.xlsx"
TARGET = "Sex"

table = load_dataset("penguins_raw") if FILE is None else read_table(FILE)
table.head()

# %% [markdown]
# Always look before you fit. Are the columns that should be numbers really numbers? (Dates, and
# cells such as `70 kg`, count as text. To use their size, make a numeric column of them first.) How
# much is missing? Are the smallest and largest values believable?

# %%
overview = pd.DataFrame(
    {
        "type": table.dtypes.astype(str),
        "missing": table.isna().sum(),
        "different values": table.nunique(),
    }
)
numbers_only = table.select_dtypes("number")
overview.assign(smallest=numbers_only.min(), largest=numbers_only.max())

# %% [markdown]
# ## 2. The target
#
# This notebook predicts classes. The next cell stops if the target is missing, or looks like a
# measurement.

# %%
NUMBERS_ARE_CLASSES = False  # set to True if your classes really are many different numbers

if TARGET not in table.columns:
    raise ValueError(
        f"There is no column {TARGET!r}. Set TARGET to one of {list(table.columns)}."
    )
target = table[TARGET].dropna().convert_dtypes()
has_fractions = pd.api.types.is_float_dtype(target)
has_many_values = target.nunique() > (5 if has_fractions else 20)
if TARGET in numbers_only and has_many_values and not NUMBERS_ARE_CLASSES:
    raise ValueError(
        f"{TARGET!r} holds {target.nunique()} different numbers, so it looks continuous. "
        "To predict a number, see notebook 09. "
        "If these are classes, set NUMBERS_ARE_CLASSES = True."
    )

# %% [markdown]
# A row with no label is of no use. Nor is a class with only one or two rows, since we need some to
# fit on, to validate on and to test on. We leave those out, and say so.

# %%
labels = target.astype(str)
class_sizes = labels.value_counts()
y = labels[labels.isin(class_sizes[class_sizes >= 3].index)]

print(f"Left out {len(table) - len(labels)} rows with no label.")
print(f"Left out {len(labels) - len(y)} rows in classes with fewer than 3 rows.")
print(f"Kept {len(y)} rows. The largest classes:", y.value_counts().head(10).to_dict())
if not 2 <= y.nunique() <= 200 or y.value_counts().max() < 8:
    raise ValueError(
        "This needs 2 to 200 classes, and 8 rows in the largest. Check TARGET, or add rows."
    )

# %% [markdown]
# ## 3. Which columns are fair?
#
# An id or a row number says nothing about a new case. Worse, if the table was sorted by class, it
# gives the label away. The next cell suggests columns to set aside.

# %%
def reason_to_set_aside(column):
    values = column.dropna()
    words = column.name.lower().replace("_", " ").split(" ")
    if values.nunique() < 2:
        return "it never varies"
    if len(values) < 0.2 * len(column):
        return "it is mostly empty"
    named_like_id = words[-1] in ["id", "number", "no"] or column.name.endswith("Id")
    if named_like_id and values.nunique() > 0.3 * len(values):
        return "its name suggests an id"
    if column.name not in numbers_only and values.nunique() > 0.5 * len(values):
        return "it is text that seldom repeats"
    if pd.api.types.is_integer_dtype(values) and values.is_unique:
        if values.is_monotonic_increasing or values.max() - values.min() < 1.5 * len(table):
            return "it looks like a row number"
    return None


reasons = {
    name: reason_to_set_aside(table.loc[y.index, name]) for name in table.columns.drop(TARGET)
}
suggested = {name: reason for name, reason in reasons.items() if reason}
suggested

# %% [markdown]
# These are only guesses, and you know your data. Edit the list below as you see fit. Above all, add
# any column that would **not be known at the moment of prediction**, such as "treatment given" when
# you predict a diagnosis. That is leakage, and no pipeline can catch it.

# %%
SET_ASIDE = list(suggested)  # or your own list, such as list(suggested) + ["Date Egg"]

# %%
X = table.loc[y.index].drop(columns=[TARGET] + SET_ASIDE).replace([np.inf, -np.inf], np.nan)
numeric = [name for name in X.columns if name in numbers_only]
text = [name for name in X.columns if name not in numbers_only]

print("numbers:", numeric)
print("text:   ", text)
if X.columns.empty:
    raise ValueError("Every column has been set aside. Take some off the SET_ASIDE list.")

# %% [markdown]
# ## 4. Lock the test set away
#
# We draw a quarter of each class for the test set, so that even a small class is on both sides. We
# will not touch those rows until section 7.
#
# One caution: if several rows describe the same person, or the same thing, a random split puts
# near-copies on both sides, and the test comes out too kind. The count of repeated rows is a first
# warning of that.

# %%
test_rows = y.groupby(y).sample(frac=0.25, random_state=0).index
train_rows = y.drop(test_rows).sample(frac=1, random_state=0).index  # the rest, shuffled
X_train, y_train = X.loc[train_rows], y.loc[train_rows]
X_test, y_test = X.loc[test_rows], y.loc[test_rows]

print(len(X_train), "training rows and", len(X_test), "test rows.")
print(X.duplicated().sum(), "rows have the same features as an earlier row.")

# %% [markdown]
# ### Exercise 1: the score to beat
#
# Finish `majority_accuracy`. It takes two pandas Series of labels, finds the most common class in
# the training labels, and returns the test accuracy of always predicting it.
# `y_train.value_counts()` gives a Series of counts, indexed by label.

# %% nbgrader={"grade_id": "majority_accuracy", "solution": true}
def majority_accuracy(y_train, y_test):
    ### BEGIN SOLUTION
    favorite = y_train.value_counts().idxmax()
    return np.mean(y_test == favorite)
    ### END SOLUTION

# %% nbgrader={"grade_id": "majority_accuracy_check", "grade": true, "points": 2}
check("11_majority_accuracy", majority_accuracy)

# %% [markdown]
# ## 5. From a table to distances
#
# A distance needs a number in every cell, so there are three jobs to do.
#
# - **Impute.** Fill each missing number with its column's median.
# - **Scale** the numbers, as in lesson 04.
# - **Encode** text. Numbering three islands 1, 2 and 3 would invent an order. **One-hot encoding**
#   instead makes a column for each island, which holds 1 if the row is from there and 0 if not. A
#   missing cell counts as one more value. To keep the dimension down, we allow ten such columns for
#   each feature, and the rarest values share the last.
#
# A `ColumnTransformer` sends each kind of column through its own steps. All three jobs learn from
# the data, so they belong inside the pipeline.

# %%
for_numbers = make_pipeline(
    SimpleImputer(strategy="median", keep_empty_features=True), StandardScaler()
)
for_text = OneHotEncoder(
    max_categories=10, handle_unknown="infrequent_if_exist", sparse_output=False
)
prepare = ColumnTransformer([("scaled", for_numbers, numeric), ("is", for_text, text)])

knn = Pipeline([("prepare", prepare), ("model", KNeighborsClassifier(algorithm="brute"))])
logit = Pipeline([("prepare", prepare), ("model", LogisticRegression(max_iter=2000))])

# %% [markdown]
# ## 6. Choose K, and meet the rivals
#
# We cross-validate on the training rows only. To keep a large table quick, each round fits on all
# of its fitting rows, but scores at most 1,000 held-back ones.

# %%
with warnings.catch_warnings():
    warnings.filterwarnings("ignore", "The least populated class")  # we say it ourselves, below
    rounds = StratifiedKFold(5, shuffle=True, random_state=0).split(X_train, y_train)
    folds = [(fit_rows, held_rows[:1000]) for fit_rows, held_rows in rounds]

n_scored = sum(len(held_rows) for _, held_rows in folds)
print(f"Scoring on {n_scored} of the {len(X_train)} training rows.")
print("Classes too small to be in every fold:", (y_train.value_counts() < 5).sum())

# %%
largest_k = min(len(fit_rows) for fit_rows, _ in folds)
ks = [k for k in [1, 3, 5, 9, 15, 25, 45, 75, 125] if k <= largest_k]
search = GridSearchCV(knn, {"model__n_neighbors": ks}, cv=folds, error_score="raise")
search.fit(X_train, y_train)
best_k = search.best_params_["model__n_neighbors"]

fold_scores = np.array([search.cv_results_[f"split{fold}_test_score"] for fold in range(5)])
names = [str(k) for k in ks]
dots = plt.plot(names, fold_scores.T, ".", color="gray")
line = plt.plot(names, fold_scores.mean(axis=0), "o-")
plt.gca().set(xlabel="K", ylabel="cross-validated accuracy", title=f"Best K: {best_k}")
plt.legend([dots[0], line[0]], ["one fold", "mean of five"]);

# %% [markdown]
# *Figure: cross-validated accuracy for each K that was tried, as five gray dots and their mean. The
# title names the best K.*
#
# Is there a clear peak, or a plateau? If the best K is the last one tried, add larger values to the
# list. Now the rivals, on the same folds:

# %%
comparison = pd.DataFrame(
    {
        "majority class": cross_val_score(DummyClassifier(), X_train, y_train, cv=folds),
        "logit": cross_val_score(logit, X_train, y_train, cv=folds),
        "KNN": fold_scores[:, search.best_index_],
    }
)
comparison.agg(["mean", "min", "max"]).round(3)

# %% [markdown]
# A model is only worth having if it clearly beats the majority class. If the gap between two means
# is small next to the range of their folds, call it a draw. Remember that KNN's score is a little
# too kind, since we picked its best.
#
# This is the time to go back and try things, such as setting more columns aside. After the next
# section, it is too late.
#
# ### Exercise 2: predict
#
# Before you run the test, write down the accuracy that you expect from KNN, as a range, and say
# why.

# %% [markdown] nbgrader={"grade_id": "expectation", "solution": true, "grade": true, "points": 1}
# ### BEGIN SOLUTION
# For the penguins, about 0.80 to 0.94. The cross-validated mean is 0.88, and it is slightly
# optimistic because it chose K. The test set has only 83 rows, so luck alone can move the score by
# 0.07 or so either way.
# ### END SOLUTION

# %% [markdown]
# ## 7. Test once
#
# `GridSearchCV` has already refitted the best pipeline on all of the training rows.

# %%
final_models = {
    "majority class": DummyClassifier().fit(X_train, y_train),
    "logit": logit.fit(X_train, y_train),
    "KNN": search.best_estimator_,
}
predictions = {name: model.predict(X_test) for name, model in final_models.items()}
for name in predictions:
    print(f"{name:14}  test accuracy {np.mean(predictions[name] == y_test):.3f}")

# %% [markdown]
# ### Exercise 3: how sure is that?
#
# An accuracy $a$ measured on $n$ rows has a **margin of error** of about
#
# $$2 \sqrt{\frac{a (1 - a)}{n}}$$
#
# About 19 times in 20, the model's true accuracy is within that distance of the measured one. (The
# rule is too hopeful when there are only a handful of mistakes.) Finish `margin_of_error`, and try
# it on your own result.

# %% nbgrader={"grade_id": "margin_of_error", "solution": true}
def margin_of_error(accuracy, n):
    ### BEGIN SOLUTION
    return 2 * np.sqrt(accuracy * (1 - accuracy) / n)
    ### END SOLUTION

# %% nbgrader={"grade_id": "margin_of_error_check", "grade": true, "points": 2}
check("11_margin_of_error", margin_of_error)

# %% [markdown]
# ### Which mistakes?

# %%
tick_labels = [name.replace("$", r"\$") for name in np.unique(y)]  # a bare $ starts a formula
side = min(4.5 + 0.25 * y.nunique(), 12)
fig, ax = plt.subplots(figsize=(side + 1, side))
ConfusionMatrixDisplay.from_predictions(
    y_test,
    predictions["KNN"],
    ax=ax,
    display_labels=tick_labels,
    cmap="Blues",
    include_values=y.nunique() <= 20,
    xticks_rotation="vertical",
    values_format="d",
);

# %% [markdown]
# *Figure: KNN's confusion matrix on the test set, with a row for each true class and a column for
# each predicted class. Right answers lie on the diagonal.*
#
# A large count off the diagonal shows two classes that KNN mixes up. A ROC curve needs a positive
# class, which it compares with all of the rest. We take the second most common, which with two
# classes is the rarer one. Change it to the class that you care about.

# %%
POSITIVE = y.value_counts().index[1]

fig, ax = plt.subplots(figsize=(5, 5))
for name in ["KNN", "logit"]:
    model = final_models[name]
    scores = model.predict_proba(X_test)[:, list(model.classes_).index(POSITIVE)]
    RocCurveDisplay.from_predictions(
        y_test == POSITIVE, scores, name=name, ax=ax, plot_chance_level=name == "logit"
    )
ax.set(xlabel="false positive rate", ylabel="true positive rate")
ax.set_title(f"{POSITIVE} against the rest", parse_math=False);

# %% [markdown]
# *Figure: the ROC curves of KNN and the logit on the test set, with their AUCs in the legend, and
# the diagonal of guessing.*
#
# ### Exercise 4: the class that suffers most
#
# A good overall accuracy can hide a class that is nearly always missed. Finish `hardest_class`,
# which takes two arrays of labels, and returns the true class with the **lowest recall**.

# %% nbgrader={"grade_id": "hardest_class", "solution": true}
def hardest_class(actual, predicted):
    ### BEGIN SOLUTION
    recalls = {
        label: np.mean(predicted[actual == label] == label) for label in np.unique(actual)
    }
    return min(recalls, key=recalls.get)
    ### END SOLUTION

# %% nbgrader={"grade_id": "hardest_class_check", "grade": true, "points": 2}
check("11_hardest_class", hardest_class)

# %% [markdown]
# ## 8. Look inside
#
# ### Two features at a time
#
# A map can show only two features. We take up to 1,000 training rows, as KNN sees them after
# scaling and encoding, and suggest the two columns whose means differ most between the classes.
# Names that start with `scaled__` are numbers, and those with `is__` are one-hot columns.

# %%
preparer = final_models["KNN"]["prepare"]
shown = pd.DataFrame(
    preparer.transform(X_train[:1000]), columns=preparer.get_feature_names_out()
)
shown_labels = y_train[:1000].to_numpy()

class_means = shown.groupby(shown_labels).transform("mean")  # each value: its class's mean
separation = class_means.var().sort_values(ascending=False)
print(f"Showing {len(shown)} of the {len(X_train)} training rows.")
print("Columns, best first:", list(separation.index[:8]))

# %%
PAIR = list(separation.index[:2])  # or any two of those names

if len(PAIR) == 2:
    display(explore_k(shown[PAIR], shown_labels, k_max=min(100, len(shown))))
else:
    print("A map needs two columns.")

# %% [markdown]
# *Figure: KNN's regions for two of the prepared features, beside its accuracy on those two alone,
# for the K on the slider.*
#
# This is a new model that sees only two columns, so its scores and its best K will differ from
# those above.
#
# ### The neighbors behind one prediction
#
# KNN can show its evidence. Here is one test row, followed by the training rows nearest to it (at
# most ten). Do they look alike to you? If not, the distance is listening to the wrong columns.

# %%
ROW = 0  # any position in the test set

query = X_test.iloc[[ROW]]
distances, positions = final_models["KNN"]["model"].kneighbors(preparer.transform(query))
neighbors = y_train.iloc[positions[0]]
print(f"Predicted {predictions['KNN'][ROW]!r}; really {y_test.iloc[ROW]!r}.")
print("Votes:", neighbors.value_counts().to_dict())

evidence = table.loc[list(query.index) + list(neighbors.index[:10]), [TARGET] + list(X.columns)]
evidence.index = ["the test row"] + [
    f"at distance {distance:.2f}" for distance in distances[0][:10]
]
evidence

# %% tags=["instructor"]
if FILE is None:
    assert (len(y), len(y_test)) == (333, 83) and {"Sample Number", "Individual ID"} <= set(
        SET_ASIDE
    )
    assert round(comparison["KNN"].mean(), 2) == 0.88
    assert (
        round(np.mean(predictions["KNN"] == y_test), 2) == 0.88
        and round(np.mean(predictions["logit"] == y_test), 2) == 0.95
    )
    assert (
        best_k == 9
        and comparison["logit"].mean() > comparison["KNN"].mean()
        and comparison["majority class"].max() < 0.55
    )
    assert round(margin_of_error(0.88, 83), 2) == 0.07

# %% [markdown]
# ### Exercise 5: your report
#
# In one paragraph, for someone who has not seen this notebook, say:
#
# - what you predicted, from how many rows, and what you left out;
# - the K that you chose, and the test accuracy with its margin of error, beside both rivals;
# - which mistakes KNN makes, and whether you would trust it.
#
# If you hand this in, hand in your data file with it, and keep both in one folder.

# %% [markdown] nbgrader={"grade_id": "report", "solution": true, "grade": true, "points": 4}
# ### BEGIN SOLUTION
# For the penguins: I predicted sex for 333 birds, after leaving out 11 with no label and setting
# aside the id, constant and mostly empty columns. Cross-validation chose K = 9, from a broad
# plateau. On 83 test birds, KNN scored 0.88, with a margin of about 0.07. That is far above the
# majority class, at a half. The logit scored 0.95 and led in cross-validation too, so it is
# probably the better model, though the test set is small. KNN makes mistakes in both directions. I
# would use either for a first guess on these three species at this station, but not where one
# bird's sex must be certain.
# ### END SOLUTION

# %% [markdown]
# ## Recap
#
# - Look at the table first, count what you leave out, and set aside ids and anything unknown at
#   prediction time.
# - Split, then impute, scale and encode inside a pipeline.
# - Choose by cross-validation, compare with simple rivals, and test once.
# - Report a margin of error, and look at the mistakes.
#
# That routine is the same for almost every model that you will meet after KNN. To use it outside
# this course, replace `read_table` with pandas' `read_csv` or `read_excel` (which you must tell
# about separators, headers and missing cells), and drop the other lines that use `course_utils`.

# %%
progress()
