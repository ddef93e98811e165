"""The form that sets a whole round's bids and tricks."""

from typing import Any

from werkzeug.datastructures import MultiDict
from wtforms import BooleanField, FieldList, Form, HiddenField

from scorekeeper.game import commands
from scorekeeper.game.round import Round
from scorekeeper.game.state import Game
from scorekeeper.web.forms.fields import NumberSelect, numbers


def entries_digest(round_: Round) -> str:
    """Travels with the form, to notice another scorer's change to the same round."""
    return " ".join(f"{p}:{round_.bids.get(p)}:{round_.tricks.get(p)}" for p in round_.order)


class CorrectionForm(Form):
    """Its lists go by player number."""

    bids = FieldList(NumberSelect())
    tricks = FieldList(NumberSelect())
    force = BooleanField()
    seen = HiddenField()

    @classmethod
    def of(
        cls, game: Game, round_: Round, sent: MultiDict[str, str] | None = None
    ) -> "CorrectionForm":
        players = range(len(game.players))
        written = {"bids": round_.bids, "tricks": round_.tricks}
        if sent is None:
            form = cls(data={kind: list(map(each.get, players)) for kind, each in written.items()})
        else:
            # A FieldList closes up gaps, and those who sat the round out send nothing.
            complete = MultiDict({name: sent.get(name, "") for name in ("force", "seen")})
            for name in (f"{kind}-{player}" for kind in written for player in players):
                complete[name] = sent.get(name, "")
            form = cls(complete)
        for field in (*form.bids, *form.tricks):
            field.choices = numbers(0, round_.cards, or_none=True)
        return form

    def command(self, round_: Round, **guards: Any) -> commands.Correct:
        bids, tricks = tuple(self.bids.data), tuple(self.tricks.data)
        return commands.Correct(round_.number, bids, tricks, self.force.data, **guards)
