from systemds.operator import Matrix


def gradient(X: Matrix, y: Matrix, w: Matrix) -> Matrix:
    error = X @ w - y  # of each row
    return X.t() @ error


def unused(X: Matrix) -> Matrix:
    return X * 2
