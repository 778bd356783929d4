"""Writes reference.json: small scikit-learn models, and what scikit-learn and shap say of them."""

import json
from pathlib import Path

import numpy as np
import shap
from sklearn.ensemble import GradientBoostingClassifier, RandomForestClassifier
from sklearn.inspection import partial_dependence, permutation_importance
from sklearn.linear_model import LogisticRegression

VALUES, WIDTH, ROWS, EXPLAINED = 8, 5, 120, 6

random = np.random.default_rng(1)
x = random.integers(0, VALUES, (ROWS, WIDTH)).astype(float)
log_odds = 0.5 * (x[:, 0] - 3) + 0.3 * (x[:, 1] - 3) * (x[:, 2] - 4) - 0.2 * x[:, 3]
y = random.random(ROWS) < 1 / (1 + np.exp(-log_odds))


def leaves(tree, values, node, conditions):
    """The leaves under a node, each with one condition per variable. A value is its own bin."""
    if tree.children_left[node] < 0:
        listed = [{"variable": v, "bins": bins, "cover": cover} for v, (bins, cover) in conditions.items()]
        return [{"value": values[node], "conditions": listed}]
    variable, left = int(tree.feature[node]), (2 << int(tree.threshold[node])) - 1
    bins, cover = conditions.get(variable, ((1 << VALUES) - 1, 1.0))
    found = []
    for child, side in (tree.children_left[node], left), (tree.children_right[node], ~left):
        share = tree.weighted_n_node_samples[child] / tree.weighted_n_node_samples[node]
        found += leaves(tree, values, child, {**conditions, variable: (bins & side, cover * share)})
    return found


def trees(scale, base, estimators, factor):
    bins = [{"Cuts": [value + 0.5 for value in range(VALUES - 1)]}] * WIDTH
    listed = [leaves(own.tree_, factor * own.tree_.value[:, 0, -1], 0, {}) for own in estimators]
    return {"Trees": {"bins": bins, "scale": scale, "base": base, "trees": listed}}


def explain(classifier, model, explanation):
    curves = partial_dependence(classifier, x, [1], kind="both", method="brute", response_method="predict_proba")
    shuffled = permutation_importance(classifier, x, y, scoring="neg_log_loss", n_repeats=300, random_state=1)
    return {
        "model": model,
        "pdp": curves["average"][0].tolist(),
        "ice": curves["individual"][0][:EXPLAINED].tolist(),
        "base": float(explanation.base_values[0]),
        "shap": explanation.values.tolist(),
        "importance": shuffled.importances_mean.tolist(),
        "deviation": shuffled.importances_std.tolist(),
    }


boosting = GradientBoostingClassifier(n_estimators=6, learning_rate=0.4, random_state=1).fit(x, y)
forest = RandomForestClassifier(3, max_depth=7, min_samples_leaf=3, random_state=1).fit(x, y)
logistic = LogisticRegression(C=np.inf, tol=1e-12, solver="newton-cholesky").fit(x, y)
exact = shap.ExactExplainer(lambda rows: logistic.predict_proba(rows)[:, 1], shap.maskers.Independent(x, ROWS))
base = float(np.log(y.mean() / (1 - y.mean())))
cases = [
    explain(
        boosting, trees("log-odds", base, boosting.estimators_[:, 0], 0.4), shap.TreeExplainer(boosting)(x[:EXPLAINED])
    ),
    explain(
        forest, trees("probability", 0, forest.estimators_, 1 / 3), shap.TreeExplainer(forest)(x[:EXPLAINED])[..., 1]
    ),
    explain(logistic, None, exact(x[:EXPLAINED])),
]
result = {"observations": {"columns": x.T.tolist(), "outcomes": [y.tolist()]}, "cases": cases}
Path(__file__).with_suffix(".json").write_text(json.dumps(result, separators=(",", ":")) + "\n")
