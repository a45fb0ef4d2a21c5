"""`python -m reversi_lab` is `reversi`, for when pip's folder of commands is not on the PATH."""

from ._commands import reversi

if __name__ == "__main__":
    reversi()
