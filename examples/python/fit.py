import sys

import numpy as np
from model import gradient
from systemds.context import SystemDSContext

data = np.random.default_rng(0).normal(size=(int(sys.argv[1]), 100))
weights = np.zeros((100, 1))
with SystemDSContext() as sds:
    X = sds.from_py(data)
    y = X.sum(axis=1)
    for step in range(1, 6):
        w = sds.from_py(weights)
        weights = (w - gradient(X, y, w) * (0.9**step / len(data))).compute()
print("first weight:", round(weights[0, 0], 1))
