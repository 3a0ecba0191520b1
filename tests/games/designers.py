"""One more addition to each game, written from the manual alone."""

import puzzlekit as pk


class Pebbles(pk.GiantsChase):
    pebbles = pk.Counter(1, help="Pebbles that you carry.")

    @pk.move("throw {square}", key="t")
    def throw(self, state, square):
        """Throw a pebble up to three squares. Each giant slides towards it."""
        if not state.pebbles or not 0 < self.distance_between(square, state.player) <= 3:
            return None

        def look(giants, player):
            return self.slide(giants, player, lambda giant: giant.square.towards(square))

        return self.rest_of_turn(state._replace(pebbles=state.pebbles - 1), [look, self.pounce])


class Dashing(pk.InkBombs):
    dashes = pk.Counter(2, help="Dashes that you have.")

    @pk.move("dash {direction}", key="x")
    def dash(self, state, way):
        """Run two squares before the monsters answer."""
        for _ in range(2):
            if not state.dashes or way not in self.moves(state):
                return None
            state = self.take_step(state, way)
        return self.enter_square(self.end_turn(state._replace(dashes=state.dashes - 1), way))


class Tongs(pk.Knightfish):
    lifts = pk.Counter(2, help="Times that you may ignore the symbol.")

    @pk.move("lift {square}", key="t")
    def lift(self, state, square):
        """Lift the hammer to any hot square."""
        if not state.lifts or square == self.hammer_square(state) or self.is_finished(state, square):
            return None
        return self.end_turn(self.strike_square(state._replace(lifts=state.lifts - 1), square))


class Golden(pk.Nibbler):
    coin = pk.Thing("$", "🪙", at="B2 E5", help="Fill its cell for a spyglass.")
    spyglasses = pk.Counter(1, per_seat=True, help="Free crackers.")

    def enter(self, state, seat, cell):
        if cell in state.coin:
            state = state._replace(coin=state.coin - {cell}, spyglasses=state.spyglasses.plus(seat, 1))
        return super().enter(state, seat, cell)

    @pk.move("spy {square}", key="s")
    def spy(self, state, seat, cell):
        """Have the right fruit put on a cell, and keep your streak."""
        if not state.spyglasses[seat] or f"cracker {cell}" not in self.moves(state, seat):
            return None
        after = self.enter(state._replace(spyglasses=state.spyglasses.plus(seat, -1)), seat, cell)
        return self.finish_turn(state, after, seat)
