# %% [markdown] question="How well can KNN predict from my own data?" afterward="study their own table, and report a score with its interval"
# # 11 · Project: your own data
#
# *About 110 minutes, in two sittings. You need lessons 01 to 06, and sections 1 and 2 of lesson 09.*
#
# Real tables have empty cells, and columns of words. A distance can use neither.
#
# - **First sitting, sections 1 to 3 (25 minutes):** follow a short study of the penguins, and see
#   what gaps and words do to a distance.
# - **Second sitting, sections 4 to 7 (85 minutes):** study a table of your own. You build the
#   pipeline, choose K, compare KNN with two rivals, test once, and write a report.
#
# The exercises are worth 15 points: 10 for code, and 5 for words. A low score on your table costs
# no points.
#
# First, recall: why not choose K on the test set? And which rows may a scaler learn from?
#
# <details><summary>Answers</summary>
#
# A test set that helped you choose gives a score that is too optimistic (lesson 03). A scaler
# learns only from the rows that the model is fitted on (lesson 04).
#
# </details>

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.compose import ColumnTransformer
from sklearn.impute import KNNImputer, SimpleImputer
from sklearn.model_selection import RepeatedStratifiedKFold, cross_val_score, train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from course_utils import check, hint, load_dataset, progress, scroll_to_errors, set_up_checks

set_up_checks()
scroll_to_errors()
table = study = plan = None  # forget any table from an earlier run

# %% [markdown] ask="How can we measure a distance when a value is missing?" takeaway="We **impute** it: we fill the gap with a value that we learn from the training rows."
# ## 1. Gaps
#
# Here are the penguins again. `NaN` marks a **missing value**, or gap.

# %%
penguins = load_dataset("penguins")
penguins.head()

# %% [markdown]
# The fourth bird has no measurements, so we cannot calculate its distance to any other bird. We
# could leave out every row with a gap. But a new row may have a gap too, and still need a
# prediction. So we **impute**: we fill each gap with an estimate.
#
# - `SimpleImputer(strategy="median")` fills in the median of the column.
# - `KNNImputer()` finds the five nearest rows, by the columns that are not missing, and fills in
#   their mean. It measures distances, so the columns must be scaled first.
#
# To compare them, we hide some masses that we know. Guess: which one will come closer?

# %%
birds = penguins.dropna()
measured = ["bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g"]
known, hidden = train_test_split(birds[measured], random_state=0)
with_gaps = hidden.assign(body_mass_g=np.nan)  # a copy, in which every mass is missing

# %%
scaler = StandardScaler().fit(known)
mean_error = {}
for imputer in [SimpleImputer(strategy="median"), KNNImputer()]:
    imputer.fit(scaler.transform(known))
    filled = imputer.transform(scaler.transform(with_gaps))
    grams = scaler.inverse_transform(filled)[:, 3]  # the mass column, in grams again
    mean_error[imputer] = np.mean(abs(grams - hidden["body_mass_g"]))
    print(f"{imputer} is wrong by {mean_error[imputer]:.0f} g on average.")

# %% tags=["instructor"]
by_median, by_neighbors = mean_error.values()
assert 650 < by_median < 750 and 225 < by_neighbors < 275

# %% [markdown]
# The median is wrong by about 700 g, and the neighbors by about 250 g. The median gives every bird
# the same mass, so a large bird moves toward the medium birds, and may get the wrong neighbors.
# `KNNImputer` does better here because flippers and bills say a lot about mass. It is slow on a
# large table, though, and with only a few gaps the median is usually good enough.
#
# ## 2. Words
#
# The column `island` holds **categories**: names that have no order. If we numbered the islands
# 1, 2 and 3, the first would be twice as far from the third as from the second, for no reason.
# **One-hot encoding** avoids that. It makes a column for each island, with a 1 if the bird is from
# that island, and a 0 if it is not.

# %% ask="How can we measure a distance between words, such as the names of islands?" takeaway="**One-hot encoding** gives each word its own column of 0s and 1s."
islands = pd.DataFrame({"island": ["Biscoe", "Dream", "Torgersen"]})
OneHotEncoder(sparse_output=False).fit_transform(islands)

# %% [markdown]
# Any two of these rows differ in two places. So a different island always adds $1^2 + 1^2 = 2$ to
# the squared distance. That is as much as a difference of 1.4 standard deviations in mass.
#
# ## 3. Numbers and words together
#
# A `ColumnTransformer` sends each list of columns through its own step, and joins the results side
# by side. Each entry is `(a name that you choose, the step, the columns)`. Columns that are not
# listed are left out.

# %%
with_island = ColumnTransformer(
    [
        ("measurements", StandardScaler(), measured),
        ("place", OneHotEncoder(), ["island"]),
    ]
)
with_island.fit_transform(birds)[:3].round(2)

# %% [markdown]
# Each bird is now four z-scores and three island columns. Let us predict a bird's sex, with and
# without its island, on the same folds. Guess: does the extra information help?

# %%
without_island = ColumnTransformer([("measurements", StandardScaler(), measured)])
bird_folds = RepeatedStratifiedKFold(n_splits=5, n_repeats=2, random_state=0)
accuracies = pd.DataFrame()
for name, step in [("without island", without_island), ("with island", with_island)]:
    model = make_pipeline(step, KNeighborsClassifier(15))
    accuracies[name] = cross_val_score(model, birds, birds["sex"], cv=bird_folds)
accuracies.mean().round(2)

# %% tags=["instructor"]
assert list(accuracies.mean().round(2)) == [0.91, 0.89]
assert (birds["sex"] == "male").groupby(birds["island"]).mean().between(0.48, 0.52).all()

# %% [markdown]
# It does not help: the accuracy falls a little, from 0.91 to 0.89. About half of the birds on every
# island are male, so the island alone says nothing about sex. KNN still counts it in every
# distance, and so passes over similar birds from other islands. As in lesson 05, a column that adds
# little can make KNN worse.
#
# ## 4. Your table
#
# *The second sitting starts here. After a break, run the notebook's first code cell again.*
#
# You need a CSV, text or Excel file with a row for each example. One column is the **target**: the
# class or the number that you want to predict. A few hundred rows or more work best. Upload the
# file here, or note its path.

# %%
from course_utils import compare_models, inspect_columns, is_right, plan_study, predict_test_rows
from course_utils import read_table, show_record, split_table, upload_table

upload_table()

# %% [markdown]
# Put the file's name in `FILE` and the target column's name in `TARGET`, both in quotes. In a file
# with no header, the columns are called `column_1`, `column_2` and so on. With `FILE = None` you get
# a practice table: the penguin researchers' original notes.

# %%
table = study = plan = None  # forget the earlier file, even if this cell stops

FILE = None  # for example "my_data.csv", or r"C:\data\my_data.xlsx"
TARGET = "Sex"

table = load_dataset("penguins_raw") if FILE is None else read_table(FILE)
table.head()

# %% [markdown]
# Always look before you fit. Are the smallest and largest values believable? A column of numbers
# that has no `mean` here was read as text, perhaps because of cells such as `70 kg`.

# %%
table.describe(include="all").transpose()

# %% [markdown]
# In lesson 04, a score was too optimistic because digits from one form were on both sides of the
# split. `inspect_columns` looks for such groups, and for columns that should not be features. It
# can miss some: in the practice table, `Sample Number` is only an id.

# %%
advice = inspect_columns(table, TARGET)
advice

# %% [markdown]
# The next cell keeps about a quarter of the rows for the test, and cuts the rest into folds. Rows
# that belong together, such as one patient's visits, are one **case**, and stay on one side. If only
# you can decide something, the cell stops, and shows the lines to write. `...` means "not decided".
#
# Put in `SET_ASIDE` any other id, and every column that **would not be known at the time of the
# prediction**, such as "treatment given" when you predict a diagnosis. That is leakage, and no
# program can find all of it.

# %%
study = plan = None  # forget the earlier split, even if this cell stops

GROUP = ...  # the column that says whose row it is, such as "patient"; or None
TIME = ...  # a column of dates, to fit on earlier rows and test on later ones; or None
SET_ASIDE = []  # columns that must not be features, such as ["treatment", "cost"]
KEEP = []  # columns to use although the inspection set them aside
MISSING = ...  # values that mean "missing", such as {"temperature": [-999]}; or None
NUMBERS_ARE_CLASSES = None  # True or False, if a target of numbers is taken the wrong way

study = split_table(
    table,
    TARGET,
    group=GROUP,
    time=TIME,
    set_aside=SET_ASIDE,
    keep=KEEP,
    missing=MISSING,
    numbers_are_classes=NUMBERS_ARE_CLASSES,
    advice=advice,
)
plan = plan_study(study)
plan

# %% [markdown]
# The score depends on your target:
#
# - For **classes** of similar size, it is the accuracy.
# - If a class is **rare**, a model that never predicts it still has a high accuracy. So we use
#   **balanced accuracy**: the mean of the classes' recalls. We also lower the threshold, as in
#   lesson 06: if 7% of the training rows are positive, the threshold is 0.07. With more classes, we
#   divide each probability by its class's share of the rows, and predict the largest.
# - For a **quantity**, it is the RMSE of lesson 09. scikit-learn looks for the highest score, so
#   cross-validation gives the RMSE a minus sign.
#
# ## 5. Your model
#
# Write the next four exercises in plain scikit-learn, and import what you need. Use these names, so
# that your code still works when you change the table:
#
# | name | what it holds |
# |---|---|
# | `study.X_train`, `study.y_train` | the training rows, and their targets |
# | `study.numeric`, `study.text` | two lists of column names; one may be empty |
# | `study.is_regression` | `True` if the target is a quantity |
# | `plan.folds`, `plan.scoring` | what to give to `cv=` and to `scoring=` |
# | `plan.ks` | the values of K to try |
#
# The checks try your work on your own table.
#
# ### Exercise 1: a pipeline for your table (3 points)
#
# Set `knn_pipeline` to a pipeline that prepares your columns, and ends with KNN: a
# `KNeighborsClassifier` for classes, or a `KNeighborsRegressor` for a quantity. Do not fit it yet.
# Section 3 is not enough, because your pipeline must do all of this:
#
# - Fill gaps in the numbers. Even if your table has none, a new row may.
# - Give the same neighbors when a column's units change.
# - One-hot encode the text, and accept a value that it has never seen.
#
# Three things will help. A whole pipeline can be one step of a `ColumnTransformer`. An imputer with
# `keep_empty_features=True` accepts a column that is empty in one fold. And `OneHotEncoder`, which
# takes a gap as one more category, has these settings:
#
# | setting | effect |
# |---|---|
# | `handle_unknown="ignore"` | A new value gets 0 in every column. |
# | `max_categories=plan.max_categories` | If there are too many values for the memory, the rarest share a column. |
# | `sparse_output=False` | The result is an ordinary array, which KNN usually searches faster. |

# %% exercise="knn_pipeline" points=3
knn_pipeline = ...
### BEGIN SOLUTION
from sklearn.neighbors import KNeighborsRegressor

fill_gaps = SimpleImputer(strategy="median", keep_empty_features=True)
for_numbers = make_pipeline(fill_gaps, StandardScaler())
for_text = OneHotEncoder(
    handle_unknown="ignore", max_categories=plan.max_categories, sparse_output=False
)
prepare = ColumnTransformer([("numbers", for_numbers, study.numeric), ("text", for_text, study.text)])
last_step = KNeighborsRegressor() if study.is_regression else KNeighborsClassifier()
knn_pipeline = make_pipeline(prepare, last_step)
### END SOLUTION
### NOTES
TITLE = "A pipeline for your table"
CHECK = "knn_pipeline, plan=plan"
HINTS = [
    "Which two things must happen to the numbers? Which one thing must happen to the text?",
    "Make a small pipeline for the numbers, and an encoder for the text. Give each its list of columns in a `ColumnTransformer`.",
    "Outline: `make_pipeline(ColumnTransformer([(___, ___, study.numeric), (___, ___, study.text)]), ___)`.",
]
ALSO_RIGHT = [
    "from sklearn.preprocessing import MinMaxScaler\nknn_pipeline = make_pipeline(ColumnTransformer([('a', make_pipeline(MinMaxScaler(), KNNImputer()), study.numeric), ('b', OneHotEncoder(handle_unknown='ignore'), study.text)]), KNeighborsClassifier(3))",
]
MISTAKES = [
    ("knn_pipeline = KNeighborsClassifier()", "pipeline"),
    ("knn_pipeline = make_pipeline(prepare, KNeighborsRegressor())", "classifier"),
    ("knn_pipeline = make_pipeline(ColumnTransformer([('a', StandardScaler(), study.numeric), ('b', for_text, study.text)]), last_step)", "gaps"),
    ("knn_pipeline = make_pipeline(ColumnTransformer([('a', fill_gaps, study.numeric), ('b', for_text, study.text)]), last_step)", "units"),
    ("knn_pipeline = make_pipeline(ColumnTransformer([('a', for_numbers, study.numeric), ('b', OneHotEncoder(), study.text)]), last_step)", "never seen"),
    ("knn_pipeline = make_pipeline(ColumnTransformer([('a', for_numbers, study.numeric)]), last_step)", "text columns"),
    ("from sklearn.preprocessing import OrdinalEncoder\nknn_pipeline = make_pipeline(ColumnTransformer([('a', for_numbers, study.numeric), ('b', OrdinalEncoder(handle_unknown='use_encoded_value', unknown_value=-1), study.text)]), last_step)", "nearer"),
]

# %% [markdown]
# ### Exercise 2: choose K (3 points)
#
# Set `knn_search` to a fitted `GridSearchCV` that tries each K of the plan in your pipeline. Use the
# plan's folds and scoring. Inside a pipeline, a setting's name starts with its step's name and two
# underscores; `knn_pipeline.get_params().keys()` lists the names. 50,000 rows may take half a
# minute.

# %% exercise="knn_search" points=3
knn_search = ...
### BEGIN SOLUTION
from sklearn.model_selection import GridSearchCV

k_setting = knn_pipeline.steps[-1][0] + "__n_neighbors"
knn_search = GridSearchCV(knn_pipeline, {k_setting: plan.ks}, cv=plan.folds, scoring=plan.scoring)
knn_search.fit(study.X_train, study.y_train)
print("The search chose", knn_search.best_params_)
### END SOLUTION
### NOTES
TITLE = "Choose K"
CHECK = "knn_search, plan=plan"
HINTS = [
    "Lesson 04 searched over a pipeline. Which rows may help to choose K?",
    "`make_pipeline` names each step after its class, in lower case. K's name ends with `__n_neighbors`.",
    "Outline: `GridSearchCV(___, {___: ___}, cv=___, scoring=___)`. Then fit it on the ___ rows.",
]
MISTAKES = [
    ("knn_search = GridSearchCV(knn_pipeline, {k_setting: plan.ks})", "not been fitted"),
    ("knn_search = GridSearchCV(knn_pipeline, {k_setting: [5]}, cv=2).fit(study.X_train, study.y_train)", "three values"),
    ("knn_search = GridSearchCV(knn_pipeline, {k_setting: [1, 3, 5]}, cv=2).fit(study.X_train, study.y_train)", "folds"),
    ("knn_search = GridSearchCV(knn_pipeline, {k_setting: [1, 3, 5]}, cv=2).fit(pd.concat([study.X_train, study.X_test]), pd.concat([study.y_train, study.y_test]))", "training rows"),
    ("knn_search = GridSearchCV(knn_pipeline, {k_setting: [1, 3, 5]}, cv=plan.folds, scoring='roc_auc').fit(study.X_train, study.y_train)", "another score"),
]

# %% tags=["picture"]
if is_right("11_knn_search", knn_search, plan=plan):
    results = pd.DataFrame(knn_search.cv_results_)
    tried = results.filter(like="n_neighbors").iloc[:, 0].astype(int)
    plt.errorbar(tried, results["mean_test_score"], results["std_test_score"], fmt="o")
    plt.xscale("log")
    plt.xticks(tried, tried)
    plt.xlabel("K")
    plt.ylabel("minus the RMSE" if study.is_regression else plan.measure)

# %% [markdown]
# *Figure: when exercise 2 is right, the mean cross-validated score for each K. Each bar reaches one
# standard deviation of the folds' scores above and below the mean.*
#
# Is there a clear peak, or a plateau? If the largest K is best, you may add larger ones.
#
# ## 6. Is KNN better than something simpler?
#
# ### Exercise 3: two rivals (2 points)
#
# Set `three_models` to a dictionary with these three keys:
#
# | key | for classes | for a quantity |
# |---|---|---|
# | `"KNN"` | the search's `best_estimator_` | the same |
# | `"linear"` | `LogisticRegression(max_iter=1000)` | `Ridge()` |
# | `"baseline"` | `DummyClassifier()` | `DummyRegressor()` |
#
# The linear models are in `sklearn.linear_model`, and need the same preparation as KNN. `Ridge` is
# linear regression that keeps its weights small, which helps when there are many one-hot columns.
# The **baselines** are in `sklearn.dummy`. They ignore the features, and predict the most common
# class, or the mean.

# %% exercise="three_models" points=2
three_models = ...
### BEGIN SOLUTION
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.linear_model import LogisticRegression, Ridge

linear_step = Ridge() if study.is_regression else LogisticRegression(max_iter=1000)
three_models = {
    "KNN": knn_search.best_estimator_,
    "linear": make_pipeline(prepare, linear_step),
    "baseline": DummyRegressor() if study.is_regression else DummyClassifier(),
}
### END SOLUTION
### NOTES
TITLE = "Two rivals"
CHECK = "three_models, plan=plan, search=knn_search"
HINTS = [
    "Which of the three models look at the features? Those need prepared columns.",
    "You can use your `ColumnTransformer` from exercise 1 again, in a second pipeline.",
    "Outline: a dictionary with the search's best pipeline, `make_pipeline(___, ___)`, and a dummy model.",
]
MISTAKES = [
    ("three_models = three_models | {'KNN': knn_pipeline}", "lacks the K"),
    ("three_models = three_models | {'linear': LogisticRegression()}", "pipeline"),
    ("three_models = three_models | {'linear': knn_pipeline}", "not a linear"),
    ("three_models = three_models | {'baseline': knn_pipeline}", "ignore the features"),
]

# %% [markdown]
# ### Exercise 4: score them on the same folds (2 points)
#
# Set `fold_scores` to a DataFrame with a column for each of your three models, under the same
# names. It has a row for each fold of the plan, and holds the plan's score.

# %% exercise="fold_scores" points=2
fold_scores = ...
### BEGIN SOLUTION
fold_scores = pd.DataFrame(index=range(len(plan.folds)))
for model_name, candidate in three_models.items():
    fold_scores[model_name] = cross_val_score(
        candidate, study.X_train, study.y_train, cv=plan.folds, scoring=plan.scoring
    )
### END SOLUTION
### NOTES
TITLE = "Score them on the same folds"
CHECK = "fold_scores, plan=plan, models=three_models"
HINTS = [
    "Which function gives one model's score on every fold?",
    "Loop over `three_models.items()`. Give that function the same `cv` and `scoring` as the search.",
    "Outline: start with an empty DataFrame. For each name and model, set the column of that name to `cross_val_score(___)`.",
]
MISTAKES = [
    ("fold_scores = fold_scores.mean()", "DataFrame"),
    ("fold_scores = fold_scores.head()", "a row for each"),
    ("fold_scores = fold_scores.assign(baseline=fold_scores['KNN'])", "'baseline'"),
]

# %% [markdown]
# Some folds are harder for every model, so we subtract the scores within each fold. The mean of
# those differences is KNN's **lead**, which is negative if KNN is behind. We believe it only if it
# is further from 0 than its **margin of error**: the most that luck would usually give. The rounds
# share training rows, and K was chosen on them, so this is wider than two standard errors.

# %%
if is_right("11_fold_scores", fold_scores, plan=plan, models=three_models):
    print(fold_scores.mean().round(3).to_string(), end="\n\n")
    print(compare_models(fold_scores, plan).round(3).to_string())

# %% [markdown]
# "No clear difference" does not mean equal: this table cannot show which model is better. If KNN is
# not clearly better than the baseline, you have no evidence that it has learned anything. If it is
# worse than the linear model, put columns that should not matter in `SET_ASIDE`, and run the cells
# from there again.
#
# ## 7. Test once
#
# This is the last moment to go back and try things.
#
# ### Exercise 5: predict (1 point)
#
# Before you run the test, write down the score that you expect from KNN, as a range, and say why.

# %% [markdown] exercise="expectation"
# ### BEGIN SOLUTION
# For the practice table, about 0.80 to 0.95. The cross-validated mean is 0.88, and it is
# slightly optimistic because it chose K. The test set has only 83 rows, so luck alone can move the
# score by about 0.07 either way.
#
# **Rubric**
#
# - 0.5: Gives a range that is plausible beside the student's own cross-validated score. It need not
#   hold the test score.
#   If missed: Give a range that fits your own cross-validated score.
# - 0.5: Gives a reason for its center or width, such as the cross-validated mean or the number of
#   test rows.
#   If missed: Give a reason for the range's center or its width.
# ### END SOLUTION
# ### NOTES
# HINTS = [
#     "Which score that you have already seen was also measured on rows the model was not fitted on?",
#     "Look at KNN's mean in section 6, and at how many test rows you have. Fewer rows mean more luck.",
#     "Outline: I expect ___ to ___. The center comes from ___, and the range is this wide because ___.",
# ]

# %% [markdown]
# Is this your own table, and have you made every choice? Then change `False` to `True`, and run the
# cell. It fits each model on all of the training rows, and scores it on the test rows. If you change
# anything above after that, the test set has helped you choose, and you must say so in your report.

# %%
READY_TO_TEST = False

y_test, predictions = None, {}
if plan and plan.may_test(READY_TO_TEST) and is_right("11_knn_search", knn_search, plan=plan):
    if is_right("11_three_models", three_models, plan=plan, search=knn_search):
        y_test = study.y_test
        predictions = predict_test_rows(three_models, plan)
show_record(FILE, plan, three_models, predictions)

# %% tags=["instructor"]
predictions = predict_test_rows(three_models, plan)
show_record(FILE, plan, three_models, predictions)
assert (len(study.y_train), len(study.y_test), knn_search.best_params_[k_setting]) == (250, 83, 3)
assert [round(np.mean(p == study.y_test), 2) for p in predictions.values()] == [0.9, 0.9, 0.51]
is_missed = predictions["KNN"] != study.y_test
assert list(is_missed.groupby(study.y_test).mean().round(2)) == [0.07, 0.12]
assert len(advice.set_aside) == 5 and "Sample Number" in study.numeric
assert list(fold_scores.mean().round(2)[["KNN", "baseline"]]) == [0.88, 0.5]
assert list(compare_models(fold_scores, plan)["verdict"]) == ["no clear difference", "KNN is better"]

# %% [markdown]
# Beside each score is its **95% interval**. About 19 such intervals in 20 hold the score that the
# model would get on very many new cases. Few test cases give a wide interval. It is too narrow for
# an RMSE that comes mostly from a few huge errors. After a split by time it may be too narrow as
# well, because the future can differ from your test period.
#
# ### Exercise 6: your report (4 points)
#
# In one paragraph, for someone who has not seen this notebook, say:
#
# - what you predicted, from how many rows, what you left out, and how you split the rows;
# - the K that you chose, and the test score with its interval, beside both rivals;
# - which classes KNN misses (see the recalls), or what an error of that size means for your quantity;
# - whether you would trust the model, and why.
#
# If you hand this in, hand in your data file with it.

# %% [markdown] exercise="report" points=4
# ### BEGIN SOLUTION
# For the practice table: I predicted the sex of 333 penguins. I left out 11 birds with no label, and
# the five columns that the inspection named. I should have left out `Sample Number` too. There was
# no sign of groups, so the split was random. Cross-validation chose K = 3. On 83 test birds, KNN's
# accuracy was 0.90 (95% interval 0.82 to 0.95), against 0.90 for logistic regression and 0.51 for
# the baseline. In cross-validation KNN clearly beat the baseline, with no clear difference from
# logistic regression. It missed 12% of the males and 7% of the females. I would use it for a first
# guess on these three species at this station, but not where one bird's sex must be certain.
#
# **Rubric**
#
# - 0.5: Names what is predicted, and from how many rows.
#   If missed: Say what you predicted, and from how many rows.
# - 0.5: Says what was left out, if anything, and how the rows were split.
#   If missed: Say what you left out, and how you split the rows.
# - 1: Gives the chosen K, and the test score with its interval, as the record shows them.
#   If missed: Give K, and the test score with its interval, as your record shows them.
# - 1: Compares KNN with both rivals, and claims no more than the noise allows.
#   If missed: Compare KNN with both rivals, and claim no more than the noise allows.
# - 0.5: Says which classes KNN misses, or that it made no mistakes; for a quantity, says what an
#   error of that size means.
#   If missed: Say which classes KNN misses, or what an error of that size means.
# - 0.5: Says whether to trust it, with a reason drawn from these results. A low score costs nothing.
#   If missed: Say whether you would trust the model, with a reason from your results.
# ### END SOLUTION
# ### NOTES
# HINTS = [
#     "Every number that you need is printed above. Take the four points in turn.",
#     "Section 4 says what was left out, and section 6 has the leads. The record has the rest.",
#     "Outline: I predicted ___ from ___ rows, leaving out ___ and splitting by ___. With K = ___, KNN scored ___ (___ to ___), against ___ and ___. Its errors are ___. I would (not) trust it, because ___.",
# ]

# %% [markdown]
# ## Recap
#
# - Look at the table first. Set aside ids, and anything that is unknown at the time of prediction.
# - Split as the model will be used: on new cases, or on later days.
# - Impute, scale and encode inside a pipeline, so that each step learns only from training rows.
# - Choose K by cross-validation, and compare with simple rivals on the same folds.
# - Test once, and report an interval.
#
# These steps are the same for almost every model. Outside this course, read the file with pandas'
# `read_csv`, split it with scikit-learn's `GroupKFold` or `TimeSeriesSplit` if its rows depend on
# each other, and give `scoring=` a name such as `"accuracy"`.
#
# ## Read next
#
# - [Column Transformer with Mixed Types](https://scikit-learn.org/stable/auto_examples/compose/plot_column_transformer_mixed_types.html),
#   a scikit-learn example: the same preparation, on another table.
# - [Common pitfalls](https://scikit-learn.org/stable/common_pitfalls.html), in scikit-learn's user
#   guide: how preprocessing and leakage go wrong, and what to do about each.
#
# *If the cells above show nothing after you chose Run All, one of them stopped with an error. Scroll
# up to the first orange box, which is most often in section 4.*

# %%
progress()
