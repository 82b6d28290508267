"""scikit-learn and PyTorch as contestants. processes.mjs describes the arguments and the dialogue."""

import json
import sys
import time
import warnings

import numpy as np


def scikit_learn(job, x, y, weights):
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.neural_network import MLPRegressor

    warnings.simplefilter("ignore", ConvergenceWarning)
    targets = y.ravel() if y.shape[1] == 1 else y
    model = MLPRegressor(
        hidden_layer_sizes=job["layers"][1:-1],
        solver="sgd",
        momentum=0,
        nesterovs_momentum=False,
        alpha=0,
        # Its loss is half the summed squared error.
        learning_rate_init=2 * job["rate"] / y.shape[1],
        batch_size=job["batch"],
        shuffle=False,
        warm_start=True,
        max_iter=1,
        n_iter_no_change=10**9,
    ).fit(x, targets)
    for coefficients, intercepts, start in zip(model.coefs_, model.intercepts_, weights):
        coefficients[...] = start
        intercepts[...] = 0
    return lambda epochs: model.set_params(max_iter=epochs).fit(x, targets), lambda: model.predict(x)


def pytorch(job, x, y, weights):
    import torch

    torch.set_num_threads(1)
    modules = []
    for w in weights:
        linear = torch.nn.Linear(*w.shape)
        linear.load_state_dict({"weight": torch.tensor(w.T), "bias": torch.zeros(w.shape[1])})
        modules += [linear, torch.nn.ReLU(inplace=True)]
    model = torch.nn.Sequential(*modules[:-1])
    optimiser = torch.optim.SGD(model.parameters(), lr=job["rate"], fused=True)
    batches = list(zip(torch.tensor(x).split(job["batch"]), torch.tensor(y).split(job["batch"])))

    def train(epochs):
        for _ in range(epochs):
            for inputs, targets in batches:
                optimiser.zero_grad()
                torch.nn.functional.mse_loss(model(inputs), targets).backward()
                optimiser.step()

    return train, lambda: model(torch.from_numpy(x)).detach().numpy()


def main(name, job_json, path):
    job = json.loads(job_json)
    rows, layers = job["rows"], job["layers"]
    shapes = [(rows, layers[0]), (rows, layers[-1]), *zip(layers, layers[1:])]
    with open(path, "rb") as file:
        x, y, *weights = [np.fromfile(file, np.float32, n * m).reshape(n, m) for n, m in shapes]
    train, predict = {"scikit-learn": scikit_learn, "pytorch": pytorch}[name](job, x, y, weights)

    for line in sys.stdin:
        if epochs := int(line):
            began = time.perf_counter()
            train(epochs)
            print(time.perf_counter() - began, flush=True)
        else:
            print(np.mean((predict().reshape(y.shape) - y) ** 2), flush=True)


main(*sys.argv[1:])
