"""The form that starts a game, or prints a blank sheet for one."""

from collections.abc import Mapping
from random import SystemRandom
from typing import Any

from msgspec.structs import asdict, replace
from wtforms import (
    BooleanField,
    FieldList,
    Form,
    FormField,
    HiddenField,
    RadioField,
    SelectField,
    StringField,
)

from scorekeeper.game.start import Entrant, NewGame
from scorekeeper.rules.errors import RefusalError
from scorekeeper.rules.house import MAX_PLAYERS, MIN_PLAYERS, HouseRules
from scorekeeper.rules.names import MAX_NAME, clean_name, clean_text, name_key
from scorekeeper.rules.presets import PRESETS
from scorekeeper.web.forms.fields import (
    NumberSelect,
    add_error,
    numbers,
    options,
    refusals_as_errors,
)
from scorekeeper.web.forms.rules import RulesForm, rules_data
from scorekeeper.wording.errors import explain

COMPUTER_NAMES = ("Wren", "Finch", "Heron", "Lark", "Swift", "Kite", "Rook", "Teal", "Jay", "Owl")
_USUAL_TABLE = 4
_LEVELS = options({"": "Person", "easy": "Easy", "normal": "Normal", "strong": "Strong"})


class SeatForm(Form):
    player = StringField(default="")
    bot = SelectField(choices=_LEVELS, default="")


class SetupForm(Form):
    mode = RadioField(
        choices=options({"table": "We have cards", "deal": "Deal for us"}), default="table"
    )
    seats = FieldList(FormField(SeatForm), min_entries=MAX_PLAYERS, max_entries=MAX_PLAYERS)
    # For a blank sheet with no names on it.
    columns = NumberSelect("Players", choices=numbers(MIN_PLAYERS, MAX_PLAYERS), default=4)
    dealer = SelectField("First dealer", default="last", validate_choice=False)
    hints = BooleanField("Allow hints", default=True)
    preset = SelectField("Game", default="classic", validate_choice=False)
    shown = HiddenField()  # The preset that the fields of `rules` were last filled in from.
    rules = FormField(RulesForm)
    save_as = StringField("Save these rules as")

    known: Mapping[str, HouseRules] = PRESETS  # The named games and the group's own, by key.
    names_optional = False

    def use_preset(self, key: str) -> None:
        self.preset.data = self.shown.data = key
        self.rules.process(None, rules_data(self._named(key)))

    @property
    def entrants(self) -> dict[int, Entrant]:
        """By row. An empty row is skipped, and a computer with no name is given one."""
        typed = {name_key(seat["player"] or "") for seat in self.seats.data}
        spare = (name for name in COMPUTER_NAMES if name_key(name) not in typed)
        entrants = {}
        for row, seat in enumerate(self.seats.data):
            bot = seat["bot"] if self.mode.data == "deal" else None
            if seat["player"] or bot:
                entrants[row] = Entrant(seat["player"] or next(spare), bot or None)
        return entrants

    @property
    def player_count(self) -> int:
        """As it stands, or as it is likely to be while the names are still being typed."""
        typed = len(self.entrants)
        if self.names_optional:
            return min(max(typed, self.columns.data or 0, MIN_PLAYERS), MAX_PLAYERS)
        return typed if typed >= MIN_PLAYERS else _USUAL_TABLE

    def house_rules(self) -> HouseRules:
        """Once `rules` has validated."""
        shown = self._named(self.shown.data)
        typed = self.rules.form.rules(shown.name)
        # Without JavaScript, a preset and changes to it can arrive together.
        changed = {
            name: value for name, value in asdict(typed).items() if value != getattr(shown, name)
        }
        rules = replace(self._named(self.preset.data), **changed)
        return replace(rules, name=self.saved_name) if self.saved_name else rules

    @property
    def saved_name(self) -> str:
        return "" if self.save_as.errors else " ".join((self.save_as.data or "").split())

    def validate_save_as(self, field: StringField) -> None:
        with refusals_as_errors():
            clean_text(field.data or "", MAX_NAME)

    def validate(self, extra_validators: Any = None) -> bool:
        super().validate()
        self._check_names()
        if not self.rules.errors:
            self._check_largest()
        return not any(field.errors for field in self) and not self.name_errors

    @property
    def name_errors(self) -> bool:
        return any(seat.form.player.errors for seat in self.seats)

    def new_game(self) -> NewGame:
        """Once the form has validated."""
        rows, players = list(self.entrants), list(self.entrants.values())
        if self.names_optional:
            unnamed = range(len(players), self.player_count)
            players += [Entrant(str(seat + 1)) for seat in unnamed]
        dealer = next((seat for seat, row in enumerate(rows) if str(row) == self.dealer.data), None)
        if self.dealer.data == "random":
            dealer = SystemRandom().randrange(len(players))
        return NewGame(players, self.house_rules(), self.mode.data, dealer, self.hints.data)

    def offer_choices(self) -> None:
        """Fits the lists of dealers and hand sizes to the names typed so far."""
        named = {str(row): entrant.name[:MAX_NAME] for row, entrant in self.entrants.items()}
        self.dealer.choices = options({"last": "The last player", "random": "At random"} | named)
        largest, most = self.rules.form.largest, self._pack_allows()
        # A preset's own limit is kept, in case a name is taken off again.
        kept = (largest.data or 0) > most and self._largest_is_the_presets()
        everything = {largest.data if kept else "": f"All the pack allows ({most})"}
        largest.choices = options(everything) + numbers(1, most)

    def _named(self, key: str | None) -> HouseRules:
        return self.known.get(key or "", PRESETS["classic"])

    def _pack_allows(self) -> int:
        rules = replace(PRESETS["classic"], pack=self.rules.form.pack.data)
        return rules.largest_hand(self.player_count, rules.packs_for(self.player_count))

    def _largest_is_the_presets(self) -> bool:
        return bool(self.rules.form.largest.data == self._named(self.shown.data).plan.largest)

    def _check_names(self) -> None:
        taken: list[str] = []
        for row, entrant in self.entrants.items():
            try:
                taken.append(clean_name(entrant.name, taken))
            except RefusalError as error:
                add_error(self.seats[row].form.player, explain(error))
        if len(self.entrants) < MIN_PLAYERS and not self.names_optional:
            gap = next(row for row in range(MAX_PLAYERS) if row not in self.entrants)
            add_error(self.seats[gap].form.player, f"A game needs {MIN_PLAYERS} names or more.")

    def _check_largest(self) -> None:
        field, most = self.rules.form.largest, self._pack_allows()
        counts = self.rules.form.shape.data != "list" and not self._largest_is_the_presets()
        if counts and (field.data or 0) > most:
            players = self.player_count
            add_error(field, f"The pack deals {players} players {most} cards, not {field.data}.")
