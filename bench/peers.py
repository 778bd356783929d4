"""Time scikit-learn, xgboost and shap at Tunelab's settings, and print milliseconds as JSON.

Usage: peers.py TABLE.csv SPACE.json
"""

import json
import sys
import time
import warnings
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
import shap
from sklearn.ensemble import RandomForestClassifier
from sklearn.inspection import partial_dependence, permutation_importance
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier
from xgboost import XGBClassifier

FOLDS, GRID, SHAP_ROWS, SHUFFLES = 4, 100, 192, 10


def boosting() -> XGBClassifier:
    return XGBClassifier(
        n_estimators=152, max_leaves=8, grow_policy="lossguide", learning_rate=0.1, subsample=0.5, max_bin=64
    )


def milliseconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - began)


def main(table_path: str, space_path: str) -> None:
    table, space = pd.read_csv(table_path), json.loads(Path(space_path).read_text())
    points = table[[variable["name"] for variable in space["variables"]]].to_numpy(float)
    outcomes = [table[requirement["name"]].to_numpy(int) for requirement in space["requirements"]]
    free = [index for index, variable in enumerate(space["variables"]) if variable["role"] == "configuration"]
    models = [boosting().fit(points, outcome) for outcome in outcomes]
    fold = len(points) // FOLDS

    def train() -> None:
        for outcome in outcomes:
            for classifier in (
                make_pipeline(StandardScaler(), LogisticRegression()),
                DecisionTreeClassifier(max_leaf_nodes=64),
                RandomForestClassifier(64, max_leaf_nodes=64),
                boosting(),
                make_pipeline(StandardScaler(), MLPClassifier((24,), batch_size=64, max_iter=40)),
            ):
                cross_val_predict(classifier, points, outcome, cv=FOLDS, method="predict_proba")
                classifier.fit(points, outcome)

    def curves() -> None:
        for model in models:
            for index in free:
                grid = {index: np.linspace(points[:, index].min(), points[:, index].max(), GRID)}
                partial_dependence(model, points, [index], custom_values=grid, kind="both", method="brute")

    def shuffle() -> None:
        for model, outcome in zip(models, outcomes, strict=True):
            permutation_importance(model, points[:fold], outcome[:fold], scoring="neg_log_loss", n_repeats=SHUFFLES)

    def attribute() -> None:
        for model in models:
            shap.TreeExplainer(model).shap_values(points[:SHAP_ROWS])

    print(json.dumps({work.__name__: milliseconds(work) for work in (train, curves, shuffle, attribute)}))


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    main(*sys.argv[1:])
