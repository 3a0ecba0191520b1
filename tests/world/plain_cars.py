"""Sliding cars searched without the kit. A board is 36 characters: six rows, with a letter for each car."""

EXIT = 17


def as_room(board: str) -> str:
    marks = list(board)
    marks[EXIT] = ">" if board[EXIT] == "." else f"[{board[EXIT]}>]"
    return "\n".join("".join(marks[at : at + 6]) for at in range(0, 36, 6))


def slides(board):
    for car in set(board) - {"."}:
        squares = [at for at, mark in enumerate(board) if mark == car]
        stride, empty = squares[1] - squares[0], board.replace(car, ".")
        lane = (
            range(squares[0] % 6, 36, 6)
            if stride == 6
            else range(squares[0] // 6 * 6, squares[0] // 6 * 6 + 6)
        )
        for shift in (stride, -stride):
            moved = squares
            while all(at + shift in lane and empty[at + shift] == "." for at in moved):
                moved = [at + shift for at in moved]
                yield "".join(car if at in moved else mark for at, mark in enumerate(empty))


def fewest_moves(board: str) -> int | None:
    distances, waiting = {board: 0}, [board]
    for each in waiting:
        if each[EXIT] == "A":
            return distances[each]
        for after in slides(each):
            if after not in distances:
                distances[after] = distances[each] + 1
                waiting.append(after)
    return None
