# %% [markdown] question="Can neighbors predict a number?" afterward="predict numbers; choose K, weights and metric together; compare two models fold by fold"
# # 09 · Regression and weights
#
# *About 65 minutes. You need lessons 01 to 05.*
#
# How far will a patient's diabetes have advanced in a year? The answer is a number, so the
# neighbors cannot vote on it. Instead, we can take their average. By the end of this lesson you
# will be able to:
#
# - predict a number with KNN, and say where that fails;
# - give nearer neighbors more weight;
# - choose K, the weights and the distance together, and compare two models fold by fold;
# - write a whole regression study, starting from an empty cell;
# - recognize data for which cosine distance is a good choice.

# %% [markdown]
# **Before you start**, two questions from earlier lessons.
#
# <details><summary>Why does the scaler belong inside the pipeline?</summary>
#
# So that it learns its means and standard deviations only from the training rows of each round.
#
# </details>
#
# <details><summary>Why compare two models on the same folds?</summary>
#
# Some folds are harder than others. On the same folds, both models get the same hard rows.
#
# </details>

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.datasets import load_diabetes
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import LinearRegression
from sklearn.metrics import pairwise_distances
from sklearn.model_selection import GridSearchCV, KFold, cross_val_score
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler

from course_utils import check, hint, progress, set_up_checks, solution
from course_utils import explore_regression

set_up_checks()

# %% [markdown]
# ## 1. Average instead of vote
#
# Predicting a number is called **regression**, and the number to predict is the **target**. We
# start with 80 made-up points: a sine wave plus noise.

# %%
rng = np.random.default_rng(0)
x = rng.uniform(0, 10, 80)
y = np.sin(x) + rng.normal(0, 0.3, 80)

# %% [markdown]
# Only the last step of KNN changes. With one feature, the distance is just the size of the gap.

# %%
def knn_average(x, y, query, k):
    nearest = np.argsort(np.abs(x - query))[:k]
    return y[nearest].mean()


print(f"prediction at x = 2: {knn_average(x, y, 2, k=5):.3f}")
print(f"the true curve:      {np.sin(2):.3f}")

# %% [markdown]
# scikit-learn calls it `KNeighborsRegressor`. It wants a table of features, so `reshape(-1, 1)`
# turns our list of values into one column.

# %%
X = x.reshape(-1, 1)
knn = KNeighborsRegressor(5).fit(X, y)
print(f"scikit-learn at x = 2: {knn.predict([[2]])[0]:.3f}")

# %% [markdown]
# The two agree. For comparison, `LinearRegression` fits the best straight line.
#
# ### Exercise 1: predict
#
# Our x values stop at 10. What will KNN predict as the query moves on from 11 to 14? Set `beyond`
# to a letter.
#
# - **a.** The wave continues.
# - **b.** The last slope continues, as a straight line.
# - **c.** One unchanging value.
# - **d.** A value that moves toward the mean of all the targets.

# %% exercise="beyond" ask="KNN averages its neighbors' targets. Our wave of points stops at x = 10. What will it predict from 11 to 14?"
beyond = ...
### BEGIN SOLUTION
beyond = "c"
### END SOLUTION
### NOTES
TITLE = "Predict what happens beyond the data"
IF_CHOSEN = {
    "a": "KNN does not know about waves. Which five points are nearest to 11? And to 14?",
    "b": "KNN has no slope, only an average. Which five points are nearest to 11? And to 14?",
    "d": "For the value to change, new points must join the average. Do any?",
}
HINTS = [
    "Which five training points are nearest to x = 11?",
    "Now ask the same for x = 14. The prediction is the mean of those points' targets.",
]
WHY = "Beyond the last point, the same five points are always the nearest, so their average never changes."
ALSO_RIGHT = [
    "beyond = 'C'",
]
MISTAKES = [
    ("beyond = 'a'", "waves"),
    ("beyond = 'd'", "new points"),
]

# %% takeaway="KNN cannot **extrapolate**. Beyond the data, the same points are always the nearest, so its prediction is flat."
queries = np.linspace(-4, 14, 500).reshape(-1, 1)

plt.figure(figsize=(9, 4))
plt.scatter(x, y, s=14, color="gray", label="training points")
plt.plot(queries, np.sin(queries), ":", color="black", label="true curve")
plt.plot(queries, knn.predict(queries), label="KNN, K = 5")
plt.plot(queries, LinearRegression().fit(X, y).predict(queries), "--", label="straight line")
plt.xlabel("x")
plt.ylabel("y")
plt.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=4);  # above the axes

# %% [markdown]
# *Figure: the training points from x = 0 to 10, with the true wave, KNN's predictions and the straight
# line, all drawn from −4 to 14.*
#
# <details><summary>After you have run it: what happened?</summary>
#
# Between 0 and 10, KNN follows the wave, which the line misses. Outside, it is flat.
#
# KNN's curve is made of flat steps, because the prediction changes only when one neighbor is
# replaced by another. Beyond the data that never happens: the same five points are always the
# nearest. So KNN cannot **extrapolate**, which means to continue a trend beyond the data. Also, an
# average is never above the largest target or below the smallest. KNN can never predict a new
# highest value.
#
# </details>

# %% tags=["instructor"]
assert np.isclose(knn_average(x, y, 2, 5), knn.predict([[2]])[0])
assert (
    np.ptp(knn.predict(queries[queries[:, 0] > 10])) < 1e-12
    and np.ptp(knn.predict(queries[queries[:, 0] < 0])) < 1e-12
)

# %% [markdown]
# ## 2. Real patients
#
# Accuracy makes no sense for numbers, since a prediction is hardly ever exactly right. Instead,
# square each error, take the mean, and take the square root. This **root mean squared error**, or
# **RMSE**, is the size of a typical error, in the target's own unit. Lower is better.
#
# ### Exercise 2: RMSE
#
# Finish `rmse`, which takes two arrays.

# %% exercise="rmse"
def rmse(actual, predicted):
    ### BEGIN SOLUTION
    return np.sqrt(np.mean((actual - predicted) ** 2))
    ### END SOLUTION
### NOTES
TITLE = "RMSE"
HINTS = [
    "Read the name backward: error, squared, mean, root.",
    "`actual - predicted` gives every error at once, and `** 2` squares them all.",
    "Outline: `errors = ___ - ___`, then `return np.sqrt(np.mean(___))`.",
]
WHY = "Squaring stops positive and negative errors from canceling each other, and the root brings the result back to the target's unit."
ALSO_RIGHT = [
    "rmse = lambda a, p: np.linalg.norm(a - p) / len(a) ** 0.5",
]
MISTAKES = [
    ("rmse = lambda a, p: np.mean((a - p) ** 2)", "One step"),
    ("rmse = lambda a, p: np.mean(np.sqrt((a - p) ** 2))", "after the mean"),
]

# %% [markdown]
# scikit-learn has a table of 442 patients with diabetes. Its ten features are age, sex, body mass
# index, blood pressure and six blood tests. The target, from 25 to 346 points, measures how far the
# disease had advanced one year later.

# %%
patients, progression = load_diabetes(return_X_y=True, as_frame=True, scaled=False)
patients.head(3)

# %% [markdown]
# The features have different units, so KNN needs z-scores. `Pipeline` is like `make_pipeline`, but
# you choose a name for each step. We compare KNN with two simpler models. The baseline,
# `DummyRegressor`, always predicts the mean. Linear regression predicts a weighted sum of the
# features, which is a straight line if there is only one feature.
#
# There are no classes to balance, so we use plain `KFold`. scikit-learn's scores are always "higher
# is better", so it reports the RMSE with a minus sign, which we remove.

# %%
folds = KFold(5, shuffle=True, random_state=0)


def scaled_knn(k, weights="uniform", metric="euclidean"):  # sections 3 and 4 explain these two
    regressor = KNeighborsRegressor(k, weights=weights, metric=metric)
    return Pipeline([("scale", StandardScaler()), ("knn", regressor)])


def fold_errors(model):
    scoring = "neg_root_mean_squared_error"
    return -cross_val_score(model, patients, progression, cv=folds, scoring=scoring)


print(f"baseline: RMSE {fold_errors(DummyRegressor()).mean():.1f}")
print(f"linear:   RMSE {fold_errors(LinearRegression()).mean():.1f}")
print(f"KNN:      RMSE {fold_errors(scaled_knn(20)).mean():.1f}")

# %% [markdown]
# KNN's typical error is about 56 points, much less than the baseline's 77. But linear regression is
# a little better still. On the wave, KNN won because the true curve bends strongly. You cannot
# know in advance which model will win, so try both.

# %% tags=["instructor"]
assert patients.shape == (442, 10) and (progression.min(), progression.max()) == (25, 346)
by_model = [fold_errors(m).mean() for m in [DummyRegressor(), LinearRegression(), scaled_knn(20)]]
assert np.allclose(by_model, [77, 54.5, 56.4], atol=0.1)
z_scores = Pipeline([("scale", StandardScaler()), ("knn", KNeighborsRegressor(20))])
assert fold_errors(z_scores).mean() < fold_errors(KNeighborsRegressor(20)).mean() - 3

# %% [markdown]
# ## 3. Nearer neighbors count for more
#
# So far the K-th neighbor has counted as much as the first. Those are **uniform weights**. With
# **distance weights**, each neighbor's weight is 1 divided by its distance. For example, take two
# neighbors, with targets 10 and 20:

# %%
targets = np.array([10, 20])
weights = 1 / np.array([1, 4])  # at distances 1 and 4

print("uniform: ", targets.mean())
print("weighted:", np.sum(weights * targets) / np.sum(weights))

# %% [markdown]
# The nearer one counts four times as much, and moves the answer from 15 to 12.
#
# What if a neighbor is at distance 0? We cannot divide by 0. But as a neighbor comes closer, its
# weight becomes far larger than all the others. So the rule is that **an exact match decides
# alone**. If there are several exact matches, they count equally. Votes can be weighted in the same
# way. Below, the query is exactly at the only "a", with two "b"s close by.

# %%
points, labels = [[5, 5], [5, 6], [6, 5]], ["a", "b", "b"]
for kind in ["uniform", "distance"]:
    voter = KNeighborsClassifier(3, weights=kind).fit(points, labels)
    print(f"{kind:8}  P(a) = {voter.predict_proba([[5, 5]])[0, 0]:.2f}")

# %% [markdown]
# Now drag K up. Which curve keeps the wave longer? And what happens to the two training errors?

# %% ask="With distance weights, nearer neighbors count for more. Which curve keeps the wave longer as K grows?" takeaway="The one with distance weights. Its training error is 0 at every K, so only held-back rows can choose its K."
explore_regression(x, y)

# %% [markdown]
# *Figure: the training points and two regression curves for the chosen K, one for each kind of
# weights.*
#
# <details><summary>After you have dragged: what happened?</summary>
#
# With uniform weights, the curve becomes a horizontal line as K reaches 80. With distance weights,
# it keeps some of the wave, and jumps up or down to pass through every training point.
#
# With distance weights, the training error is 0 at *every* K, because each training point is an
# exact match for itself. (Only rows with the same features and different targets would leave an
# error.) So training scores say nothing about how well such a model predicts, and only held-back
# rows can choose its K.
#
# </details>

# %% tags=["instructor"]
assert np.average(targets, weights=weights) == 12 and voter.predict_proba([[5, 5]])[0, 0] == 1
for k in range(1, 81):
    assert np.allclose(
        KNeighborsRegressor(k, weights="distance").fit(X, y).predict(X), y, atol=1e-5
    )

# %% [markdown]
# ### Exercise 3: a weighted average
#
# Finish `weighted_average`. It takes arrays of the neighbors' distances and targets, and returns
# the prediction with distance weights. Follow the rule for exact matches.

# %% exercise="weighted_average" points=2
def weighted_average(distances, targets):
    ### BEGIN SOLUTION
    if np.any(distances == 0):
        return targets[distances == 0].mean()
    return np.sum(targets / distances) / np.sum(1 / distances)
    ### END SOLUTION
### NOTES
TITLE = "A weighted average"
HINTS = [
    "There are two cases: some distance is 0, or none is. Deal with the first before you divide.",
    "`distances == 0` is a mask. `.any()` says whether it has a True, and it can pick from `targets`.",
    "Outline: `if exact.any(): return targets[___].mean()`. After that, `weights = 1 / ___`, and divide the sum of weights times targets by ___.",
]
WHY = "Exact matches are averaged first, so nothing is divided by 0. Dividing by the sum of the weights makes them shares that add up to 1."
ALSO_RIGHT = [
    "weighted_average = lambda d, t: np.average(t, weights=1 / d if d.all() else d == 0)",
]
MISTAKES = [
    ("weighted_average = lambda d, t: np.sum(t / d) / np.sum(1 / d)", "distance of 0"),
    ("weighted_average = lambda d, t: np.average(t, weights=d)", "far neighbors"),
    ("weighted_average = lambda d, t: np.average(t, weights=1 / d) if d.all() else t[d.argmin()]", "count equally"),
]

# %% [markdown]
# ## 4. Three choices at once
#
# The best K can depend on the weights and on the kind of distance, which scikit-learn calls the
# **metric**. So we search over every combination. `GridSearchCV` cross-validates each one, and
# keeps the best. A setting inside a pipeline is written as the step's name, two underscores, and
# the setting's name.

# %%
choices = {
    "knn__n_neighbors": [3, 5, 10, 20, 40, 80, 160],
    "knn__weights": ["uniform", "distance"],
    "knn__metric": ["euclidean", "manhattan"],
}
search = GridSearchCV(scaled_knn(5), choices, cv=folds, scoring="neg_root_mean_squared_error")
search.fit(patients, progression)
search.best_params_

# %% ask="Which matters most for the diabetes patients: K, the weights or the metric?" takeaway="Here, K. It changes the RMSE by more than 5 points. The weights and the metric change it by less than 2."
results = pd.DataFrame(search.cv_results_["params"])
results["RMSE"] = -search.cv_results_["mean_test_score"]

for kind, marker in [("distance", "o"), ("uniform", "s")]:
    for metric, line in [("euclidean", "-"), ("manhattan", "--")]:
        rows = results[(results["knn__weights"] == kind) & (results["knn__metric"] == metric)]
        label = f"{kind} weights, {metric}"
        plt.semilogx(rows["knn__n_neighbors"], rows["RMSE"], marker + line, label=label)

plt.xticks(choices["knn__n_neighbors"], choices["knn__n_neighbors"])
plt.xlabel("K (log scale)")
plt.ylabel("cross-validated RMSE (points)")
plt.legend(loc="upper center");

# %% [markdown]
# *Figure: four U-shaped curves of RMSE against K, all lowest at K = 20. They stay close together.
# From K = 40 on, uniform weights are a little higher than distance weights with the same metric.*
#
# Here K matters most. It changes the RMSE by more than 5 points. At any one K, the weights and the
# metric change it by less than 2. Distance weights help most when K is too large.
#
# ### Is a difference real?
#
# The winner's RMSE varies by about 2 points from fold to fold. You might think that any smaller
# difference between two models is only noise. But all the models were scored on the *same* folds,
# and a fold with unusual patients is hard for all of them. So, as in lesson 03, we subtract the
# errors fold by fold, and that shared difficulty cancels. Then we compare the mean of these paired
# differences with its standard error.

# %%
winner = fold_errors(search.best_estimator_)
print(f"the winner's RMSE: {winner.round(1)}, standard deviation {winner.std(ddof=1):.1f}")

rivals = {
    "Manhattan distance": scaled_knn(20, "distance", "manhattan"),
    "K = 10": scaled_knn(10, "distance"),
    "linear regression": LinearRegression(),
}
for name, rival in rivals.items():
    differences = fold_errors(rival) - winner
    print(f"{name}, minus the winner: {differences.round(1)}")
    standard_error = differences.std(ddof=1) / np.sqrt(len(differences))
    print(f"    mean {differences.mean():.2f}, standard error {standard_error:.2f}")

# %% [markdown]
# The rough rule is the same as before: chance could explain a mean difference of less than two
# standard errors.
#
# - **Manhattan distance** is worse by only 1.2 points, but that is many standard errors.
# - **K = 10** is worse by about one standard error. These folds cannot tell it from the winner.
# - **Linear regression** has negative differences, so it beats our best KNN in every fold. But one
#   fold gives most of the difference, and the mean is just under two standard errors. So these
#   folds alone leave some doubt.
#
# This rule is not a proof. Five values give a poor estimate of a standard error, and the rounds
# share training rows. We tried ten seeds for the folds. Linear regression won every time, but K = 10
# and Manhattan distance were *both* about 1 point worse than the winner, on average. So try other
# seeds before you trust a small difference. Also, we picked the winner on these same patients, so
# its score is a little too optimistic. A final report needs a test set.

# %% tags=["instructor"]
curves = results.pivot(index="knn__n_neighbors", columns=["knn__weights", "knn__metric"], values="RMSE")
assert (curves.idxmin() == 20).all() and (curves.max() - curves.min() > 5).all()
assert (curves.max(axis=1) - curves.min(axis=1) < 2).all()
gain = curves["uniform"] - curves["distance"]
assert (gain.idxmax() == 160).all() and (gain.loc[40:] > 0).all(axis=None)
assert list(search.best_params_.values()) == ["euclidean", 20, "distance"] and round(winner.std(ddof=1)) == 2
steady, mixed, linear = (fold_errors(rival) - winner for rival in rivals.values())
in_errors = [gaps.mean() / gaps.std(ddof=1) * np.sqrt(5) for gaps in (steady, mixed, linear)]
assert round(steady.mean(), 1) == 1.2 and in_errors[0] > 6
assert np.allclose(in_errors[1:], [1, -1.8], atol=0.15) and linear.max() < 0 and linear.min() < linear.sum() / 2
by_seed = []
for seed in range(10):
    other = {"cv": KFold(5, shuffle=True, random_state=seed), "scoring": search.scoring}
    best, *others = (
        -cross_val_score(model, patients, progression, **other).mean()
        for model in [search.best_estimator_, *rivals.values()]
    )
    by_seed.append(np.array(others) - best)
assert np.allclose(np.mean(by_seed, axis=0)[:2], 1, atol=0.25) and np.max(by_seed, axis=0)[2] < 0

# %% [markdown]
# ### Exercise 4: a whole study, from an empty cell
#
# A penguin is easier to measure than to weigh. Can KNN predict its mass better than linear
# regression can? The table is `load_dataset("penguins")`, from `course_utils`. Predict
# `body_mass_g` from `flipper_length_mm`, `bill_length_mm` and `bill_depth_mm`, in that order. Two
# birds have no measurements.
#
# Tune K with `GridSearchCV`, and measure both models' RMSE on the same test set. The steps and the
# seeds are up to you. Set `mass_study` to three things: `(your fitted search, KNN's test RMSE,
# linear regression's test RMSE)`.
#
# **Write every import yourself**, and use no name from the cells above. Your cell should also work
# as the only cell of a new notebook.

# %% exercise="mass_study" points=3
mass_study = ...
### BEGIN SOLUTION
from sklearn.linear_model import LinearRegression
from sklearn.metrics import root_mean_squared_error
from sklearn.model_selection import GridSearchCV, KFold, train_test_split
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from course_utils import load_dataset

measured = ["flipper_length_mm", "bill_length_mm", "bill_depth_mm"]
birds = load_dataset("penguins").dropna(subset=measured)
sizes_train, sizes_test, mass_train, mass_test = train_test_split(
    birds[measured], birds["body_mass_g"], random_state=0
)
mass_search = GridSearchCV(
    make_pipeline(StandardScaler(), KNeighborsRegressor()),
    {"kneighborsregressor__n_neighbors": [1, 3, 5, 10, 20, 40]},
    cv=KFold(5, shuffle=True, random_state=0),
    scoring="neg_root_mean_squared_error",
)
mass_search.fit(sizes_train, mass_train)
mass_line = LinearRegression().fit(sizes_train, mass_train)
mass_study = (
    mass_search,
    root_mean_squared_error(mass_test, mass_search.predict(sizes_test)),
    root_mean_squared_error(mass_test, mass_line.predict(sizes_test)),
)
### END SOLUTION
### NOTES
TITLE = "A whole study, from an empty cell"
HINTS = [
    "Write the steps as comments first. The search above used every patient. What must you do differently, to have a test set?",
    "`dropna(subset=___)` removes the birds with no measurements. `train_test_split` is in `sklearn.model_selection`. Leave out `stratify`, because there are no classes. `root_mean_squared_error(actual, predicted)` is in `sklearn.metrics`.",
    "1. Import. 2. Load, and drop the empty rows. 3. Split. 4. Fit a search over a pipeline on the training rows. 5. Fit linear regression on the same rows. 6. Compute each model's RMSE on the test rows.",
]
WHY = "The test birds helped to choose nothing, and both models are scored on the same birds. Over many splits, KNN's RMSE is about 330 g, and linear regression's about 390 g. So KNN wins here, although it lost on the patients."
ALSO_RIGHT = [
    "full = birds.dropna()\nA, B, a, b = train_test_split(full[measured].to_numpy(), full['body_mass_g'], random_state=1)\ntuned = GridSearchCV(scaled_knn(5, 'distance'), {'knn__n_neighbors': [5, 15]}).fit(A, a)\nmass_study = [tuned, rmse(b, tuned.predict(B)), rmse(b, LinearRegression().fit(A, a).predict(B))]",
    "mass_study = (mass_search, round(mass_study[1]), round(mass_study[2], 1))",
]
MISTAKES = [
    ("mass_study = (mass_line, 330, 390)", "GridSearchCV"),
    ("mass_study = (search, 330, 390)", "three measurements"),
    ("mass_study = (GridSearchCV(knn, {'n_neighbors': [5, 15]}).fit(sizes_train, mass_train), 330, 390)", "scaler"),
    ("mass_study = (GridSearchCV(scaled_knn(5), {'knn__n_neighbors': [5]}).fit(sizes_train, mass_train), 330, 390)", "several"),
    ("mass_study = (GridSearchCV(scaled_knn(5), {'knn__n_neighbors': [5, 15]}).fit(birds[measured], birds['body_mass_g']), 330, 390)", "every bird"),
    ("mass_study = (GridSearchCV(scaled_knn(5), {'knn__n_neighbors': [5, 15]}).fit(birds.dropna()[measured], birds.dropna()['body_mass_g']), 330, 390)", "every bird"),
    ("mass_study = (GridSearchCV(scaled_knn(5), {'knn__n_neighbors': [5, 15]}).fit(birds[measured][:250], birds['body_mass_g'][:250]), 330, 390)", "sorted"),
    ("mass_study = (GridSearchCV(scaled_knn(5), {'knn__n_neighbors': [5, 15]}).fit(sizes_test, mass_test), 330, 390)", "fewer than half"),
    ("mass_study = (mass_search, -mass_search.best_score_, mass_study[2])", "cross-validated"),
    ("mass_study = (mass_search, mass_search.score(sizes_test, mass_test), mass_study[2])", "minus sign"),
    ("mass_study = (mass_search, mass_study[1], mass_line.score(sizes_test, mass_test))", "R²"),
    ("mass_study = (mass_search, mass_study[1], rmse(mass_train, mass_line.predict(sizes_train)))", "training rows"),
    ("mass_study = (mass_search, mass_study[2], mass_study[1])", "KNN's RMSE"),
]

# %% tags=["instructor"]
from sklearn.model_selection import ShuffleSplit

assert len(load_dataset("penguins")) - len(birds) == 2
assert not birds.duplicated(measured).any()  # the check finds the training birds by their sizes
splits = {"cv": ShuffleSplit(20, test_size=0.25, random_state=0), "scoring": search.scoring}
by_knn, by_line = (
    -cross_val_score(model, birds[measured], birds["body_mass_g"], **splits)
    for model in [mass_search.best_estimator_, LinearRegression()]
)
assert abs(by_knn.mean() - 330) < 15 and abs(by_line.mean() - 390) < 15 and (by_knn < by_line).mean() > 0.9

# %% [markdown]
# ## 5. Cosine distance
#
# *A short class can skip this section.*
#
# Here are three made-up texts, described by how often each uses two words. Which of the others is
# most like the short report of a football match?

# %% ask="Which is more like a short match report: a long match report, or a short note on an election?" takeaway="The two reports point almost the same way. **Cosine distance** looks only at direction, and ignores length."
texts = pd.DataFrame(
    {"goal": [4, 20, 1], "vote": [1, 6, 5]},
    index=["short match report", "long match report", "short election note"],
)

for name, (goal, vote) in texts.iterrows():
    plt.plot([0, goal], [0, vote], "o-", markevery=[1], label=name)
plt.gca().set(
    xlabel='times "goal" is used', ylabel='times "vote" is used', aspect="equal", ylim=(-0.5, 9)
)
plt.legend(loc="upper left", bbox_to_anchor=(1, 1));

# %% [markdown]
# *Figure: each text is a line from the origin. The two match reports point almost the same way, but
# one is far longer. The election note is short and points elsewhere.*
#
# **Cosine distance** looks only at direction. It is 1 minus the cosine of the angle between two
# such lines: 0 when they point the same way, and 1 at a right angle.

# %%
from_short_report = {
    metric: pairwise_distances(texts, metric=metric)[0] for metric in ["euclidean", "cosine"]
}
pd.DataFrame(from_short_report, index=texts.index).round(3)

# %% [markdown]
# Euclidean distance picks the election note, only because both texts are short. Cosine distance
# picks the other match report.
#
# `metric="cosine"` is the usual choice for texts. It is undefined for a row of all zeros, which has
# no direction.

# %% tags=["instructor"]
assert [np.argsort(from_short_report[metric])[1] for metric in ["euclidean", "cosine"]] == [
    2,
    1,
]

# %% [markdown]
# ### Exercise 5 (optional): explain
#
# You want to tell penguin chicks from adults, using raw bill length and flipper length. Suppose
# that a chick has the same proportions as an adult, at half the size. Would you use cosine
# distance? Why?

# %% [markdown] exercise="chicks" points=0
# ### BEGIN SOLUTION
# No. A chick's row is an adult's row multiplied by a half, so the two point in the same direction,
# and their cosine distance is 0. Size is exactly what separates the classes, and cosine
# distance ignores it. Euclidean distance on scaled features keeps it.
# ### END SOLUTION
# ### NOTES
# HINTS = [
#     "Write down an adult's row, such as (40, 200), and its chick's. Draw both as lines from the origin.",
#     "What is the angle between the two lines, and so their cosine distance?",
# ]
# GOOD_ANSWER = [
#     "That cosine distance compares directions, and ignores size.",
#     "That it therefore cannot tell a chick from an adult of the same shape.",
#     "A distance that does notice size.",
# ]

# %% [markdown]
# ## Recap
#
# - KNN regression averages the neighbors' targets. Judge it by its RMSE on held-back rows, and
#   compare it with the baseline and with linear regression. Either KNN or linear regression can win.
# - With enough rows and a suitable K, KNN follows a curve without being told its shape. It cannot
#   extrapolate beyond the data.
# - Distance weights make nearer neighbors count for more. Each training row then predicts itself,
#   so training scores are useless.
# - Search over K, weights and metric together.
# - Compare two models by their paired differences on the same folds, not by how much either one's
#   score varies. Check a small difference with other seeds.
# - Cosine distance compares directions, and ignores size.
#
# ## Read next
#
# - [Nearest neighbors
#   regression](https://scikit-learn.org/stable/auto_examples/neighbors/plot_regression.html), a
#   scikit-learn example, draws both kinds of weights on a wave with a few outliers.
# - [Statistical comparison of
#   models](https://scikit-learn.org/stable/auto_examples/model_selection/plot_grid_search_stats.html),
#   also from scikit-learn, turns our rough rule for paired differences into a statistical test.

# %%
progress()

# %% [markdown]
# *The diabetes data are from Bradley Efron, Trevor Hastie, Iain Johnstone and Robert Tibshirani
# (2004), and come with scikit-learn. The penguins were published by Allison Horst, Alison Hill and
# Kristen Gorman (CC0).*
