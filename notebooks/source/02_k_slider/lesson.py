# %% [markdown] question="What changes when more neighbors vote?" afterward="make a slider; recognize overfitting and underfitting"
# # 02 · What K does
#
# *About 55 minutes. You need lesson 01.*
#
# In lesson 01, the prediction for a patient changed with K. Is it better to ask the one nearest
# neighbor, or the nearest four hundred? By the end of this lesson you will be able to:
#
# - build a slider of your own;
# - recognize a K that is too small, and one that is too large;
# - say why a score on the training set can mislead you;
# - use KNN with more than two classes.
#
# **First, recall lesson 01.** What are the three steps in using a scikit-learn model? And what is a
# decision boundary?
#
# <details><summary>Answers</summary>
#
# Create it, fit it, and predict. The boundary is the border on the map where the prediction changes
# from one class to another.
#
# </details>

# %%
import matplotlib.pyplot as plt
import numpy as np
from ipywidgets import IntSlider, fixed, interact
from sklearn.datasets import make_classification
from sklearn.neighbors import KNeighborsClassifier

from course_utils import check, hint, progress, set_up_checks, solution
from course_utils import explore_k, load_dataset, playground, plot_points, plot_regions

set_up_checks()

# %% [markdown]
# ## 1. A noisy data set
#
# We start with made-up data, because then we know the true pattern. `load_dataset` returns a pandas
# **DataFrame**: a table whose columns have names. `head` shows its first rows.

# %%
table = load_dataset("knn_example")
table.head()

# %% [markdown]
# One name in square brackets picks a column, and a list of names picks several. `to_numpy` turns
# them into the arrays that you know.

# %% ask="The next slide has 695 points. What pattern do they follow, and which points do not follow it?" takeaway="The wave is the **signal**, which new points will follow too. The chance in each label is **noise**."
X = table[["x1", "x2"]].to_numpy()
y = table["y"].to_numpy()

print("rows in class 0:", np.sum(y == 0), " in class 1:", np.sum(y == 1))
plot_points(X, y);

# %% [markdown]
# *Figure: 695 points. Class 0 fills the bottom and class 1 the top. They meet along a wave, and mix
# near it.*
#
# These points are **synthetic**: a program made them. It drew a wave, placed the points at random,
# and then chose each label by chance. Far above the wave, a point is almost surely class 1. Far
# below, it is almost surely class 0. On the wave, both classes are equally likely.
#
# So the data hold two things. The wave is the **signal**: the pattern that new points will also
# follow. The chance in each label is **noise**: it tells us nothing about new points. A good model
# follows the signal and ignores the noise.
#
# ## 2. Make a slider
#
# We need a way to score a model. Its **accuracy** is the share of points that it labels correctly,
# and `score` computes it.

# %%
model = KNeighborsClassifier(5).fit(X, y)

print("by hand:   ", np.mean(model.predict(X) == y).round(3))
print("with score:", round(model.score(X, y), 3))

# %% [markdown]
# This is the **training accuracy**, because we scored the same points that the model was fitted on.
#
# A slider takes two steps. Write a function that draws the picture for one K. Then pass it to
# `interact`, with a slider for each argument that should vary, and `fixed(...)` around the others.
# `IntSlider(5, min=1, max=50)` starts at 5, and runs from 1 to 50. In the f-string, `:.3f` means
# three decimals.

# %%
def show_knn(k, X, y):
    model = KNeighborsClassifier(k).fit(X, y)
    ax = plot_regions(model, X, y, num_ticks=100)  # a coarse grid is quicker to draw
    ax.set_title(f"K = {k}, training accuracy {model.score(X, y):.3f}")
    plt.show()

# %%
slider = interact(show_knn, k=IntSlider(5, min=1, max=50), X=fixed(X), y=fixed(y))
slider.widget.out.layout.min_height = "490px"  # keeps the page still while it redraws

# %% [markdown]
# *Figure: the decision regions for the K on the slider, with the training accuracy in the title.*
#
# You can make a slider for your own functions in the same way. This one is slow, because each move
# fits and draws everything again. `explore_k`, below, computes every picture first, so it responds
# at once.
#
# ## 3. From K = 1 to K = 400
#
# ### Exercise 1: predict
#
# Before you drag: what would the map look like at the very largest K, 695? Set `largest_k` to a
# letter, such as `"a"`.
#
# - **a.** A very accurate wave, because it uses all of the data.
# - **b.** A straight line through the middle.
# - **c.** One color everywhere.
# - **d.** A small separate region around every point.

# %% exercise="largest_k" ask="We have 695 training points. What would the map look like at the largest K, 695?"
largest_k = ...
### BEGIN SOLUTION
largest_k = "c"
### END SOLUTION
### NOTES
TITLE = "Predict the map at the largest K"
IF_CHOSEN = {
    "a": "All the data vote, but with equal weight. Who votes for a query in the top corner?",
    "b": "A line needs different voters on its two sides. Who is left out of any vote?",
    "d": "Small regions appear when one point can decide the vote. Can one point do that among 695 voters?",
}
HINTS = [
    "There are 695 points in all. Which of them vote?",
    "Compare the voters for a query at the top of the map with those for one at the bottom.",
]
WHY = "All 695 points vote on every query, so the vote is the same everywhere, and the larger class wins it."
ALSO_RIGHT = [
    "largest_k = ' C. '",
]
MISTAKES = [
    ("largest_k = 'a'", "equal weight"),
    ("largest_k = 'b'", "two sides"),
    ("largest_k = 3", "one letter"),
]

# %% [markdown]
# The curves beside the map show two kinds of accuracy. The dashed one is the training accuracy. For
# the solid one, each point in turn is **left out**, and predicted from its K nearest among the
# *other* points.
#
# Now drag slowly, or press ▶. At K = 1 you will see *islands*: small regions of one color inside
# the other color. At what K are they gone? At what K does the wave start to flatten? Point at any
# spot on the map to see the neighbors that vote there. You can also set K by dragging along the
# curves.

# %% ask="As K grows, when do the small islands disappear? When does the wave start to flatten?" takeaway="A very small K follows the noise: **overfitting**. A very large K misses the wave: **underfitting**."
explore_k(X, y)

# %% [markdown]
# *Figure: on the left, the regions for the chosen K. On the right, training accuracy (dashed) and
# left-out accuracy (solid) against K. The K axis is a log scale, on which 1 to 10 takes as much
# room as 10 to 100. The folded table after the next exercise describes both at four values of K.*
#
# ### Exercise 2: explain
#
# A classmate says: "K = 1 gets every point right, so K = 1 is the best model." Reply in two or
# three sentences, using something that you saw in the explorer.

# %% [markdown] exercise="perfect_score"
# ### BEGIN SOLUTION
# K = 1 is perfect only on the points that it has stored, since each of them is its own nearest
# neighbor. When a point is left out of the vote, as a new point would be, K = 1 is right 79% of the
# time, against 85% for K = 20. The islands on its map come from noise in this one sample, so
# they do not help with new points.
# ### END SOLUTION
# ### NOTES
# HINTS = [
#     "Set K to 1 and read both curves. Which one is your classmate quoting?",
#     "When a training point is the query, which point is nearest to it?",
#     "Say why that score had to be perfect. Then compare K = 1 with a larger K on the curve that treats each point as new.",
# ]
# GOOD_ANSWER = [
#     "That the perfect score is on the training points, where each point is its own nearest neighbor.",
#     "That a model should be judged on points that it has not seen.",
#     "A comparison from the solid curve, on which a larger K beats K = 1.",
# ]

# %% [markdown]
# <details><summary>After you have answered: what the explorer shows</summary>
#
# | K | The boundary | Training accuracy | Left-out accuracy |
# |---|---|---|---|
# | 1 | jagged, with islands | 100% | 79.1% |
# | 20 | a smooth wave | 86.5% | 85.0% |
# | 200 | nearly flat | 75.0% | 74.8% |
# | 400 | a shallow V | 76.8% | 76.7% |
#
# At **K = 1**, each point that got the less likely label by chance makes a small region of that
# label. The model has memorized the noise, so it looks perfect on its training set and does much
# worse on a point it has not seen. This is **overfitting**.
#
# Near **K = 20**, such a point is outvoted by the points around it, and the neighborhood is still
# small enough to follow the wave.
#
# At **K = 200**, the neighborhood holds over a quarter of the points. It is so wide that it covers
# both a peak and a valley of the wave. The boundary cannot follow them, so the model does badly
# even on its training set. This is **underfitting**. Accuracy need not fall at every step, and it
# is a little higher at K = 400. But the wave does not come back: that map does about as well as a
# horizontal line through the middle.
#
# </details>
#
# Remember these two terms. A model that follows the noise is **overfitting**. A model that is too
# smooth to follow the signal is **underfitting**. A *smaller* K makes a *more* flexible model: its
# boundary can bend more.

# %% tags=["instructor"]
from course_utils import KNNClassifier, accuracy_by_k

assert list(np.bincount(y)) == [353, 342]
ks = [1, 20, 200, 400]
hits = [accuracy_by_k(np.delete(X, i, 0), np.delete(y, i), X[[i]], y[[i]], ks) for i in range(695)]
assert list((100 * np.mean(hits, axis=0)).round(1)) == [79.1, 85.0, 74.8, 76.7]
assert list((100 * accuracy_by_k(X, y, X, y, ks)).round(1)) == [100, 86.5, 75.0, 76.8]
assert len(set(KNeighborsClassifier(695).fit(X, y).predict(X))) == 1
assert 175 < accuracy_by_k(X, y, X, y, range(1, 401)).idxmin() < 225
assert abs(np.mean((X[:, 1] > 5) == y) - KNNClassifier(400).fit(X, y).score(X, y)) < 0.015

# %% [markdown]
# ### Exercise 3: who gets outvoted?
#
# Finish `count_outvoted`. It fits KNN with the given `k`, and returns the **number** of training
# points whose predicted label differs from their own. `!=` means "is not equal to".

# %% exercise="count_outvoted"
def count_outvoted(X, y, k):
    ### BEGIN SOLUTION
    predicted = KNeighborsClassifier(k).fit(X, y).predict(X)
    return np.sum(predicted != y)
    ### END SOLUTION
### NOTES
TITLE = "Who gets outvoted?"
HINTS = [
    "You need a prediction for every training point.",
    "Comparing two arrays gives a mask, and a mask's sum is a count.",
    "Outline: fit a model with `k`; `guesses = model.predict(___)`; return the sum of the mask `___ != ___`.",
]
WHY = "Predicting `X` gives a label for each training point. `!=` marks those that differ from `y`, and the sum counts the marks."
ALSO_RIGHT = [
    "count_outvoted = lambda X, y, k: round(len(y) * (1 - KNeighborsClassifier(k).fit(X, y).score(X, y)))",
]
MISTAKES = [
    ("count_outvoted = lambda X, y, k: sum(KNeighborsClassifier().fit(X, y).predict(X) != y)", "always 5"),
    ("count_outvoted = lambda X, y, k: sum(KNeighborsClassifier(k).fit(X, y).predict(X) == y)", "are right"),
    ("count_outvoted = lambda X, y, k: 1 - KNeighborsClassifier(k).fit(X, y).score(X, y)", "a share"),
    ("count_outvoted = lambda X, y, k: int((1 - KNeighborsClassifier(k).fit(X, y).score(X, y)) * len(y))", "1 too low"),
    ("count_outvoted = lambda X, y, k: sum(KNeighborsClassifier(k + 2).fit(X, y).predict(X) != y)", "cannot tell"),
]

# %% [markdown]
# ## 4. Real data, with a small class
#
# Kristen Gorman and the Palmer Station research program measured penguins of three species in
# Antarctica. We will predict the species from the length and depth of the bill (the beak), in
# millimeters. `dropna` leaves out the birds whose bills were not measured, and `value_counts`
# counts the birds of each species.

# %%
features = ["bill_length_mm", "bill_depth_mm"]
penguins = load_dataset("penguins").dropna(subset=features)
bills, species = penguins[features].to_numpy(), penguins["species"].to_numpy()
penguins["species"].value_counts()

# %% [markdown]
# ### Exercise 4: a slider of your own
#
# A new bird's bill is 44.5 mm long and 17.5 mm deep. How does its predicted species depend on K?
# Build a slider to find out.
#
# 1. Write a function with the arguments `k`, `X` and `y`. It fits KNN and **returns** the predicted
#    label for a bill of `[44.5, 17.5]`. It need not draw: `interact` shows whatever is returned.
# 2. Pass it to `interact`, with a slider from 1 to 300 and the penguins as the data. Set
#    `bird_slider` to what `interact` returns.
#
# Then drag. One species never wins once K is large. Which, and why?

# %% exercise="own_slider"
bird_slider = ...
### BEGIN SOLUTION
def name_the_bird(k, X, y):
    return KNeighborsClassifier(k).fit(X, y).predict([[44.5, 17.5]])[0]


bird_slider = interact(name_the_bird, k=IntSlider(1, min=1, max=300), X=fixed(bills), y=fixed(species))
### END SOLUTION
### NOTES
TITLE = "A slider of your own"
CHECK = "bird_slider"
HINTS = [
    "Section 2 has the two steps. Get the function working first: call it with `5, bills, species`.",
    "The function creates, fits and predicts, for a table of one query. Give `interact` the function's name, with no parentheses after it.",
    "Outline: `interact(your_function, k=IntSlider(___, min=___, max=___), X=fixed(___), y=fixed(___))`.",
]
WHY = "`interact` calls the function again whenever the slider moves, and shows what it returns. `fixed` passes the data along without making a control for it."
ALSO_RIGHT = [
    "bird_slider = interact(lambda X, y, k: KNeighborsClassifier(k).fit(X, y).predict([[44.5, 17.5]]), k=(1, 300), X=fixed(bills), y=fixed(species))",
]
MISTAKES = [
    ("bird_slider = IntSlider(1, min=1, max=300)", "what `interact` returns"),
    ("bird_slider = interact(lambda k: 'Adelie', k=(1, 300))", "three arguments"),
    ("bird_slider = interact(lambda k, X, y: y[0], k=(1, 50), X=fixed(bills), y=fixed(species))", "1 to 50"),
    ("bird_slider = interact(lambda k, X, y: y[0], k=(1, 300), X=fixed(X), y=fixed(y))", "not the penguins"),
    ("bird_slider = interact(lambda k, X, y: print(y[0]), k=(1, 300), X=fixed(bills), y=fixed(species))", "`return`"),
    ("bird_slider = interact(lambda k, X, y: KNeighborsClassifier().fit(X, y).predict([[44.5, 17.5]]), k=(1, 300), X=fixed(bills), y=fixed(species))", "ignores the slider"),
]

# %% tags=["instructor"]
outward = species[np.linalg.norm(bills - [44.5, 17.5], axis=1).argsort()]
assert np.sum(species == "Chinstrap") == 68 and len(species) == 342
assert KNNClassifier(65).fit(bills, species).predict([[44.5, 17.5]])[0] == "Chinstrap"
for k in range(80, 205):
    assert np.sum(outward[:k] == "Chinstrap") < np.sum(outward[:k] == "Gentoo")
for k in range(205, 301):
    assert max(np.sum(outward[:k] == name) for name in ["Adelie", "Gentoo"]) > 68

# %% [markdown]
# <details><summary>After you have dragged</summary>
#
# Chinstrap. For this bird, it stops winning a little after K = 70. With a still larger K it cannot
# win for *any* bird, because there are only 68 Chinstraps. At K = 205 or more, at least 137 voters
# belong to the other two species, so one of those has at least 69 votes. If K is too large, the
# model may never predict a small class. This is underfitting, on real data. Lesson 03 shows how to
# choose K.
#
# </details>
#
# ## 5. More than two classes
#
# The five steps work for any number of classes, and the penguins have three. Here are four, in
# synthetic clusters from scikit-learn's `make_classification`. You need not learn its settings.

# %% ask="What must change in KNN if there are four classes?" takeaway="Nothing. The neighbors vote, and the class with the most votes wins."
np.random.seed(9)
X4, y4 = make_classification(
    n_samples=1000,
    n_features=2,
    n_informative=2,
    n_redundant=0,
    n_classes=4,
    n_clusters_per_class=1,
)
four_classes = KNeighborsClassifier(3).fit(X4, y4)
plot_regions(four_classes, X4, y4, fig_size=(7.5, 5.5));

# %% [markdown]
# *Figure: four overlapping clusters, each with its own color and marker, on the regions for K = 3.
# The regions break into small patches where the clusters overlap.*
#
# The code did not change at all. The model can also say how the vote went: `predict_proba` gives
# each class's **share of the votes**, in the order of `classes_`.

# %%
print("classes:", four_classes.classes_)
print("shares: ", four_classes.predict_proba([[0, 0]])[0].round(2))

# %% [markdown]
# At (0, 0), two of the three neighbors are class 0 and one is class 3. Lesson 06 uses these shares
# to make decisions. One thing is new with many classes: an odd K no longer prevents ties, since
# three neighbors can vote three different ways.

# %% tags=["instructor"]
assert np.allclose(four_classes.predict_proba([[0, 0]]), [[2 / 3, 0, 0, 1 / 3]])

# %% [markdown]
# ### Exercise 5: count the shares yourself
#
# Finish `vote_shares`. It takes an array of the neighbors' labels and a list of all the classes,
# and returns each class's share of the votes, in that order. A class with no votes gets 0. The
# labels may be numbers or words.

# %% exercise="vote_shares"
def vote_shares(neighbor_labels, classes):
    ### BEGIN SOLUTION
    shares = []
    for label in classes:
        shares.append(np.mean(neighbor_labels == label))
    return shares
    ### END SOLUTION
### NOTES
TITLE = "Count the shares yourself"
HINTS = [
    "Start with one class. What share of the labels equal it?",
    "The mean of a mask is a share. Go through `classes`, so that a class with no votes is also in your result.",
    "Outline: start an empty list; for each class, append the mean of the mask `___ == ___`; return the list after the loop.",
]
WHY = "Each mask marks one class's voters, and its mean is their share. Looping over `classes` keeps their order, and gives 0 to a class with no voters."
ALSO_RIGHT = [
    "vote_shares = lambda v, classes: np.array([list(v).count(c) for c in classes]) / len(v)",
]
MISTAKES = [
    ("vote_shares = lambda v, classes: [100 * np.mean(v == c) for c in classes]", "percentages"),
    ("vote_shares = lambda v, classes: [np.mean(v == classes[0])]", "first class"),
    ("vote_shares = lambda v, classes: [sum(v == c) for c in classes]", "counts"),
    ("vote_shares = lambda v, classes: [np.mean(v == c) for c in classes if c in v]", "no votes"),
]

# %% [markdown]
# To see whether K = 3 is a good choice for these clusters, run `explore_k(X4, y4)` in a new cell.
#
# ## 6. One wrong label
#
# *A short class can skip this section.*
#
# Real tables have mistakes in them. How much harm can a single one do? These 40 points have none
# yet: every point above x2 = 5 is class 1, and every point below is class 0.
#
# ### Exercise 6 (optional): change a region
#
# Give exactly **one** point the wrong label, so that K = 1 predicts class 1 at the X. (Click a
# point to relabel it.) How large an area changes color? Then raise K to 5, which should still
# predict 0.

# %%
X_clean = np.random.default_rng(0).uniform(0, 10, (40, 2))
y_clean = np.where(X_clean[:, 1] > 5, 1, 0)  # 1 where the mask is True, else 0

board = playground(X_clean, y_clean, k=1, query=[5, 2])
board

# %% [markdown]
# *Figure: 40 points to edit, on their decision regions. At the start, class 1 has the top and class
# 0 the bottom, where an X marks (5, 2).*

# %% exercise="one_wrong_label" points=0
# Nothing to write here if you edited the picture. To use code instead, make your own points
# and labels, and call board.set_points(points, labels).
### BEGIN SOLUTION
y_flipped = y_clean.copy()
y_flipped[np.argmin(((X_clean - [5, 2]) ** 2).sum(axis=1))] = 1
board.set_points(X_clean, y_flipped)
### END SOLUTION
### NOTES
TITLE = "One wrong label"
CHECK = "board"
HINTS = [
    "At K = 1, how many points vote at the X?",
    "Only the point nearest the X matters. Leave the others as they were.",
    "Find that point and click it once. To undo other edits, choose *Start from\u2026 > the start*.",
]
WHY = "K = 1 copies the nearest label, right or wrong. At K = 5, four correct neighbors outvote it."
ALSO_RIGHT = [
    "board.set_points([*X_clean, [5, 2.1]], [*y_clean, 1])",
]
MISTAKES = [
    ("board.set_points(X_clean[:4], y_clean[:4])", "the board has 4"),
    ("board.set_points(X_clean[1:], y_clean[1:])", "and 0 do"),
    ("board.set_points([*X_clean, [5, 2.1], [5, 1.9]], [*y_clean, 1, 1])", "and 2 do"),
    ("board.set_points([*X_clean, [9, 9]], [*y_clean, 0])", "K = 1 still predicts 0"),
    ("board.set_points([[5, 2], [5, 6], [4, 6], [6, 6], [1, 1]], [1, 1, 1, 1, 0])", "K = 5 predicts 1"),
]

# %% tags=["instructor"]
assert all(KNNClassifier(k).fit(X_clean, y_clean).predict([[5, 2]])[0] == 0 for k in [1, 5])
# The recap: on the same wave with no noise, K = 1 does well.
above = X[:, 1] > 5 + 3 * np.sin(1.5 * X[:, 0])
assert KNNClassifier(1).fit(X[:500], above[:500]).score(X[500:], above[500:]) > 0.9

# %% [markdown]
# <details><summary>After you have tried</summary>
#
# At K = 1, a wrong label changes the prediction in that point's whole Voronoi cell. At K = 5 it is
# one vote in five, so it changes the prediction only where the vote was three against two.
#
# </details>
#
# ## Recap
#
# - `interact` turns a function into a slider.
# - Too small a K gives a jagged boundary that follows the noise: overfitting. Too large a K gives a
#   boundary that is too smooth to follow the signal: underfitting. Which K is too small or too
#   large depends on the data. With no noise, even K = 1 can work well.
# - Training accuracy is too optimistic, above all at a small K, because each point votes for
#   itself. Judge a model on points that it has not seen.
# - KNN handles any number of classes with no change.

# %% [markdown]
# ## Read next
#
# - [Using Interact](https://ipywidgets.readthedocs.io/en/latest/examples/Using%20Interact.html), in the
#   ipywidgets guide: more that `interact` can make, such as checkboxes.
# - [The k-nearest neighbor classifier](https://cs231n.github.io/classification/#knn), in Stanford's
#   CS231n notes: islands at K = 1 on three classes, and a first look at choosing K.

# %%
progress()

# %% [markdown]
# *The penguins were published by Allison Horst, Alison Hill and Kristen Gorman (CC0).*
