"""A second opinion from OR-Tools CP-SAT. It reads only `facts`, and shares no code with the game."""

import re
from itertools import permutations

from ortools.sat.python import cp_model

ROWS, COLUMNS = "ABCDEF", "123456"
CELLS = [row + column for row in ROWS for column in COLUMNS]
PATTERNS = sorted({"".join(order) for order in permutations("112233")})
_EXPRESSIONS = {
    "blank": r"",
    "mirror": r"(.)(.)(.)\3\2\1",
    "repeat": r"(...)\1",
    "pairs": r"(.)\1(.)\2(.)\3",
    "lonely": r"(?!.*(.)\1)",
    "apart": r".*{0}.{{{1}}}{0}",
    "before": r".*{0}.*{0}.*{1}.*{1}",
    "next": r".*{0}{1}",
    "never": r"(?!.*({0}{1}|{1}{0}))",
    "between": r".*{0}{1}{0}",
}


def holds(clue, pattern):
    kind, *arguments = clue.split()
    return bool(re.match(_EXPRESSIONS[kind].format(*arguments), pattern))


def tables(board):
    """Each line's allowed rows of numbers."""
    return {
        line: [tuple(map(int, pattern)) for pattern in PATTERNS if holds(clue, pattern)]
        for line, clue in board["clues"].items()
    }


def _model(board, allowed):
    model = cp_model.CpModel()
    fruit = {cell: model.new_int_var(1, 3, cell) for cell in CELLS}
    for line, rows in allowed.items():
        model.add_allowed_assignments([fruit[cell] for cell in CELLS if line in cell], rows)
    for cell, held in zip(CELLS, "".join(board["cells"]), strict=True):
        if held in "123":
            model.add(fruit[cell] == int(held))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    return model, fruit, solver


class _Collector(cp_model.CpSolverSolutionCallback):
    def __init__(self, fruit):
        super().__init__()
        self.fruit, self.grids = fruit, []

    def on_solution_callback(self):
        self.grids.append("".join(str(self.value(each)) for each in self.fruit.values()))


def grids(board, allowed=None):
    """Every grid that fits, as 36 characters."""
    model, fruit, solver = _model(board, allowed or tables(board))
    solver.parameters.enumerate_all_solutions = True
    collector = _Collector(fruit)
    assert solver.solve(model, collector) == cp_model.OPTIMAL
    return collector.grids


def forced(board, allowed=None):
    """The cells that no grid changes. Each solve must change one of those left, so few solves are needed."""
    model, fruit, solver = _model(board, allowed or tables(board))
    assert solver.solve(model) == cp_model.OPTIMAL
    left = {cell: solver.value(each) for cell, each in fruit.items()}
    changed = {cell: model.new_bool_var("") for cell in left}
    for cell, value in left.items():
        model.add(fruit[cell] != value).only_enforce_if(changed[cell])
    while left:
        model.add_bool_or([changed[cell] for cell in left])
        if solver.solve(model) == cp_model.INFEASIBLE:
            break
        left = {cell: value for cell, value in left.items() if solver.value(fruit[cell]) == value}
    return left
