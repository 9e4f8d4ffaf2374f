# %% [markdown]
# # 05 · Many dimensions
#
# *About 35 minutes. You need lessons 01 to 04.*
#
# More features mean more information, so they should help. Why, then, can adding columns wreck KNN?
# The number of features is called the **dimension**, d, and the trouble is known as the **curse of
# dimensionality**. By the end of this lesson you will be able to:
#
# - describe what happens to distances as d grows, and why;
# - measure the harm that useless features do;
# - explain why KNN still reads handwriting well in 64 dimensions;
# - weigh KNN's pros and cons for a new problem.

# %%
import matplotlib.pyplot as plt
import numpy as np
from sklearn.datasets import load_digits
from sklearn.dummy import DummyClassifier
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.neighbors import KNeighborsClassifier, NearestNeighbors
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from course_utils import check, explore_dimension, load_dataset, progress

# %% [markdown]
# ## 1. How far apart are two random points?
#
# Draw each of a point's d features at random between 0 and 1, with all values equally likely. Such
# points are called **uniform**. They fill a line when d = 1, a square when d = 2, and a cube from
# d = 3 on.
#
# The cube's opposite corners are $\sqrt{d}$ apart, so we divide every distance by $\sqrt{d}$. Then
# 0 means "the same point" and 1 means "as far apart as possible", in any dimension.

# %%
def pair_distances(d):
    rng = np.random.default_rng(0)
    a = rng.random((10_000, d))
    b = rng.random((10_000, d))
    return np.sqrt(((a - b) ** 2).sum(axis=1)) / np.sqrt(d)

# %%
plt.hist(pair_distances(2), bins=50, range=(0, 1))
plt.xlabel("distance / √d, for d = 2")
plt.ylabel("number of pairs");

# %% [markdown]
# *Figure: a histogram of 10,000 distances in a square. It is a broad hump that reaches from 0 to
# about 0.9.*
#
# In a square, some pairs are very close and others are very far. That variety is what KNN lives on.
#
# ### Exercise 1: predict
#
# What will this histogram look like at d = 1000? Set `shape` to a letter.
#
# - **a.** Flat, from 0 to 1.
# - **b.** Piled up against 1.
# - **c.** Much the same as at d = 2.
# - **d.** A narrow spike, well away from both ends.

# %% nbgrader={"grade_id": "shape", "solution": true}
shape = ...
### BEGIN SOLUTION
shape = "d"
### END SOLUTION

# %% nbgrader={"grade_id": "shape_check", "grade": true, "points": 1}
check("05_shape", shape)

# %% [markdown]
# Now drag. Most of the change comes early, so take the first steps with the arrow keys.

# %%
explore_dimension()

# %% [markdown]
# *Figure: on the left, the histogram for the chosen d, on a fixed axis from 0 to 1. It narrows to a
# spike near 0.41. On the right, the mean levels off as d grows, and the band of spread around it
# closes.*
#
# At d = 1000, the spread is about 2% of the mean. **Every pair is almost the same distance apart.**
#
# ### Why?
#
# Square our scaled distance, and you get the *average* of the d squared gaps:
#
# $$\left(\frac{\text{distance}}{\sqrt{d}}\right)^2 = \frac{(a_1 - b_1)^2 + \dots + (a_d - b_d)^2}{d}$$
#
# One squared gap can be anything from 0 to 1. But an average of many independent things is very
# steady, as the average of a thousand dice is always near 3.5. So what is a squared gap, on
# average?

# %%
first, second = np.random.default_rng(1).random((2, 1_000_000))

print(f"mean squared gap: {np.mean((first - second) ** 2):.3f}")
print(f"1/6 = {1 / 6:.3f}, and its square root is {np.sqrt(1 / 6):.3f}")

# %% [markdown]
# It is 1/6, as calculus can show exactly. So the scaled distance closes in on
# $\sqrt{1/6} \approx 0.408$. To be close, two points would have to be lucky in hundreds of features
# at once, and that all but never happens.

# %% tags=["instructor"]
assert pair_distances(2).min() < 0.01 and 0.85 < pair_distances(2).max() < 0.97
assert abs(np.mean((first - second) ** 2) - 1 / 6) < 0.001
explorer = explore_dimension()
explorer.slider.value = 1000
assert "Mean: 0.408" in explorer.readout and "1.9% of the mean" in explorer.readout

# %% [markdown]
# ## 2. The nearest is hardly nearer
#
# KNN only cares about the nearest points. Perhaps those, at least, stand out? For each point, we
# divide the distance to its nearest neighbor by the distance to its farthest. A ratio near 0 means
# that the neighbor is special. A ratio near 1 means that it is no closer than anything else.
#
# `NearestNeighbors` is KNN's search without the vote. Asked for all the other points, it gives each
# row's distances in order.

# %%
def nearest_over_farthest(points):
    distances, rows = NearestNeighbors(n_neighbors=len(points) - 1).fit(points).kneighbors()
    return np.mean(distances[:, 0] / distances[:, -1])


dimensions = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000]
ratios = [nearest_over_farthest(np.random.default_rng(0).random((500, d))) for d in dimensions]

# %%
plt.semilogx(dimensions, ratios, "o-")
plt.ylim(0, 1)
plt.xlabel("dimension d (log scale)")
plt.ylabel("nearest distance / farthest distance");

# %% [markdown]
# *Figure: for 500 uniform points, the ratio climbs from almost 0 in one dimension to about 0.9 in a
# thousand.*
#
# In two dimensions, the nearest of 500 points is at about 2% of the distance to the farthest. In a
# thousand, it is at about 90%. KNN's bet was that near points are alike, and now no point is near.

# %% tags=["instructor"]
assert ratios[0] < 0.01 and round(ratios[1], 2) == 0.02 and round(ratios[-1], 1) == 0.9

# %% [markdown]
# ### Exercise 2: how wide is a neighborhood?
#
# Here is another view of the same problem. A small cube with sides of length $s$ holds a share
# $s^d$ of the uniform points. Finish `side_needed`, which returns the side length that holds a
# given `share` in `d` dimensions. (A root is a power: `x ** 0.5` is a square root.) Then try
# `side_needed(0.01, 2)` and `side_needed(0.01, 100)`. Would you call the second one a neighborhood?

# %% nbgrader={"grade_id": "side_needed", "solution": true}
def side_needed(share, d):
    ### BEGIN SOLUTION
    return share ** (1 / d)
    ### END SOLUTION

# %% nbgrader={"grade_id": "side_needed_check", "grade": true, "points": 1}
check("05_side_needed", side_needed)

# %% [markdown]
# ## 3. What useless features cost
#
# Back to the penguins, where two scaled features gave an accuracy of 0.93. We keep both, and add
# columns of random numbers. No information is lost. What happens to the accuracy?

# %%
features = ["bill_length_mm", "body_mass_g"]
penguins = load_dataset("penguins").dropna(subset=features)
model = make_pipeline(StandardScaler(), KNeighborsClassifier(5))
folds = StratifiedKFold(5, shuffle=True, random_state=0)

# %%
extras = [0, 1, 2, 5, 10, 20, 50, 100, 200, 500]
scores = []
for extra in extras:
    noise = np.random.default_rng(0).normal(size=(len(penguins), extra))
    X_wide = np.column_stack([penguins[features], noise])  # side by side
    scores.append(cross_val_score(model, X_wide, penguins["species"], cv=folds))

baseline = cross_val_score(DummyClassifier(), X_wide, penguins["species"], cv=folds).mean()

# %%
names = [str(extra) for extra in extras]
dots = plt.plot(names, scores, ".", color="gray")
line = plt.plot(names, np.mean(scores, axis=1), "o-")
floor = plt.axhline(baseline, color="gray", linestyle=":")
plt.xlabel("number of noise features added")
plt.ylabel("cross-validated accuracy")
plt.legend([dots[0], line[0], floor], ["one fold", "mean of five", "baseline"]);

# %% [markdown]
# *Figure: accuracy slides from 0.93 with no noise features to near the baseline of 0.44 with 500.*
#
# The two good features are still there, but they are two voices among hundreds. KNN has no way to
# learn that a feature is useless: every scaled column has an equal say in the distance. So choose
# features with care, and if you select them from the data, do it inside the pipeline.

# %% tags=["instructor"]
assert round(np.mean(scores[0]), 2) == 0.93 and round(baseline, 2) == 0.44
assert np.mean(scores[-1]) < baseline + 0.1

# %% [markdown]
# ## 4. Then why does it work on pictures?
#
# Each of these 1,797 handwritten digits is 8 × 8 pixels, and each pixel's darkness is a feature.
# That makes 64 dimensions.

# %%
X_digits, y_digits = load_digits(return_X_y=True)

fig, axes = plt.subplots(1, 10, figsize=(10, 1.5))
for ax, pixels, label in zip(axes, X_digits, y_digits):
    ax.imshow(pixels.reshape(8, 8), cmap="gray_r")
    ax.set(title=str(label), xticks=[], yticks=[])

# %% [markdown]
# *Figure: ten blocky handwritten digits, 0 to 9, each under its label.*
#
# All the pixels share one unit, so we do not scale them. After the last section, what accuracy do
# you expect?

# %%
digit_accuracy = cross_val_score(KNeighborsClassifier(5), X_digits, y_digits, cv=folds).mean()
digit_baseline = cross_val_score(DummyClassifier(), X_digits, y_digits, cv=folds).mean()
print(f"KNN:      {digit_accuracy:.3f}")
print(f"baseline: {digit_baseline:.3f}")

# %% [markdown]
# Over 98%, where guessing gets 10%. To see why, compare the digits with a scrambled copy, in which
# each pixel's column is shuffled separately. Every pixel keeps its own values, but pixels no longer
# go together.

# %%
scrambled = np.random.default_rng(0).permuted(X_digits, axis=0)
uniform = np.random.default_rng(0).random(X_digits.shape)

for name, points in [("digits", X_digits), ("scrambled", scrambled), ("uniform", uniform)]:
    print(f"{name:9}  nearest / farthest = {nearest_over_farthest(points):.2f}")

# %% [markdown]
# All three tables have the same size, and only the real digits have neighbors that stand out: a
# ratio of about 0.25, against 0.5 or more. A pen stroke darkens many pixels together, so real
# digits vary in only a few ways, such as slant, thickness and the size of a loop. They occupy a
# thin sliver of the 64-dimensional cube, as a road occupies a thin sliver of a map.
#
# What hurts KNN is not the number of columns. It is **the number of independent ways in which the
# rows vary**, above all when those have nothing to do with the label.

# %% tags=["instructor"]
assert (
    X_digits.shape == (1797, 64)
    and digit_accuracy > 0.98
    and list(y_digits[:10]) == list(range(10))
)
assert abs(nearest_over_farthest(X_digits) - 0.25) < 0.02 and round(digit_baseline, 2) == 0.1
assert min(nearest_over_farthest(scrambled), nearest_over_farthest(uniform)) >= 0.495

# %% [markdown]
# ### Exercise 3: copies instead of noise
#
# Finish `with_copies`, which returns a table with `times` copies of all of `X`'s columns side by
# side: for columns a and b and `times=3`, that is a, b, a, b, a, b. `np.column_stack` takes a list
# of tables.

# %% nbgrader={"grade_id": "with_copies", "solution": true}
def with_copies(X, times):
    ### BEGIN SOLUTION
    return np.column_stack([X] * times)
    ### END SOLUTION

# %% nbgrader={"grade_id": "with_copies_check", "grade": true, "points": 1}
check("05_with_copies", with_copies)

# %% [markdown]
# ### Exercise 4: predict, then explain
#
# With 250 copies, the two penguin features become 500 columns. Will accuracy fall, as it did with
# 500 columns of noise? Decide, try it in a new cell, and explain what you find.

# %% [markdown] nbgrader={"grade_id": "copies", "solution": true, "grade": true, "points": 1}
# ### BEGIN SOLUTION
# It stays at about 0.93. Copying every column 250 times multiplies every squared distance by 250,
# so the order of the neighbors does not change. The table has 500 columns, but its rows still vary
# in only two ways, and both say something about the species.
# ### END SOLUTION

# %% tags=["instructor"]
copied = cross_val_score(model, np.tile(penguins[features], 250), penguins["species"], cv=folds)
assert abs(copied.mean() - 0.93) < 0.01

# %% [markdown]
# ## 5. When to use KNN
#
# | Pros | Cons |
# |---|---|
# | **Easy to understand.** You can show the very cases behind a prediction. | **Slow to predict.** It must keep the training set, and search it for every query. |
# | **Flexible.** It follows a boundary of any shape, given enough rows. | **Needs a meaningful distance.** What is the distance between two job titles? |
# | **No training time** to speak of. Fitting stores the rows. | **Needs scaling** when features are in different units. |
# | **Many classes for free.** The vote is the same for two or for twenty. | **Suffers in many dimensions**, and cannot ignore a useless feature. |
#
# ## Recap
#
# - With many independent features, a distance is an average of many gaps, so all distances come out
#   alike.
# - The nearest neighbor is then hardly nearer than the farthest, and noise features drown out good
#   ones.
# - Data such as pictures escape because their columns move together.
# - KNN is at its best with many rows, a few relevant features, and a distance that makes sense.

# %%
progress()

# %% [markdown]
# Next: [06 · KNN against logistic regression](06_roc_comparison.ipynb).
#
# *The digits were collected by E. Alpaydin and C. Kaynak, and come with scikit-learn.*
