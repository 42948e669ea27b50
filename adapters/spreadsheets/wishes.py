"""The tables, areas and menus that a row asks for, by the names that the venue file gives them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from adapters.spreadsheets.files import Cell, Row
from adapters.spreadsheets.notes import clauses_of, items_of, remarks_of, text_of
from adapters.spreadsheets.words import column_named, folded, meaning, pattern, says_no
from core.book.notes import Note
from core.book.venue import Venue
from core.reading import wish_words

_BETWEEN_MENUS = re.compile(r"[;+&/、・()【】\n]|,(?!\d{3})|\b(?:and|with|plus)\b")
_BETWEEN_TABLES = (r"[;,+&/、・＋]", r"[;,+&/、・＋.\s-]|\band\b|と")
_ONLY_A_PRICE = re.compile(r"[\W\d円]*")


@dataclass
class RowWishes:
    others: list[tuple[str, Cell]] = field(default_factory=list)
    """The cells that must be kept as notes, under their headers."""
    tables: tuple[str, ...] = ()
    """One that the venue lacks stays as it was written."""
    areas: tuple[str, ...] = ()
    menus: tuple[str, ...] = ()
    unmatched: list[str] = field(default_factory=list)
    """Words that name none of the menus, or several."""


class WishReader:
    def __init__(self, venue: Venue) -> None:
        self._venue = venue
        self._menus_in = lru_cache(maxsize=4096)(self._read_menus)
        self._tables_in = lru_cache(maxsize=4096)(self._read_tables)
        self._asked_in = lru_cache(maxsize=4096)(self._read_words)

    def wishes(self, row: Row) -> RowWishes:
        found = RowWishes()
        if row.from_export:
            tables = self._tables_in(text_of(row.cells.get("tables", "")))
            return RowWishes(list(row.others), tables, menus=tuple(items_of(row.cells.get("menus", ""))))
        own = [(row.headers[column], row.cells[column]) for column in ("menus", "area") if column in row.cells]
        for header, cell in (*row.others, *own):
            if not self._take_menus(found, header, text_of(cell)):
                found.others.append((header, cell))
        has_choices = self._venue.menus or any(self._venue.areas)
        clauses = [clause for text in remarks_of(row) for clause in clauses_of(text)] if has_choices else []
        self._take_noted_menus(found, clauses)
        found.menus = tuple(dict.fromkeys(found.menus))
        self._take_seating(found, row, clauses)
        return found

    def _take_menus(self, found: RowWishes, header: str, text: str) -> bool:
        """Whether the cell's menus say all that it does."""
        named, is_whole = self._menus_in(header)
        is_for_menus = column_named(header) == "menus"
        is_named_after_one = not column_named(header) and ((named and is_whole) or self._is_a_kind_of_menu(header))
        is_for_menus |= not is_named_after_one and bool(pattern("menu_header").search(folded(header)))
        if pattern("diet_header").search(folded(header)) or not (is_for_menus or is_named_after_one):
            return False
        if says_no(text):
            return True
        is_tick = meaning("cell", text) == "tick"
        is_count = re.fullmatch(r"[x×]?\d\d?[名人]?", folded(text)) and not is_for_menus
        menus, is_whole = (named, is_whole) if is_tick or is_count else self._menus_in(text)
        found.menus += menus
        if not is_whole:
            found.unmatched.append(text if is_for_menus and not is_tick else f"{header}: {text}")
        return is_whole and bool(menus) and not is_count and not re.search(r"[x×] ?\d|\d ?[x名人]|for \d", folded(text))

    def _is_a_kind_of_menu(self, header: str) -> bool:
        return wish_words.asks_for_the_menus(self._asked_in(header))

    def _take_noted_menus(self, found: RowWishes, clauses: list[str]) -> None:
        """Only a clause that says nothing else is an order."""
        for clause in clauses:
            asked = self._asked_in(clause)
            for mention in asked.mentions:
                if mention.what != "menu" or mention.stance != "want" or set(mention.names) & set(found.menus):
                    continue
                if wish_words.is_only_a_wish(asked) and len(mention.names) == 1 and "?" not in clause:
                    found.menus += mention.names
                else:
                    found.unmatched.append(clause)

    def _take_seating(self, found: RowWishes, row: Row, clauses: list[str]) -> None:
        written = text_of(row.cells.get("tables", ""))
        found.tables = self._tables_in(written)
        if not all(map(self._venue.table, found.tables)):
            found.others.append((row.headers["tables"], written))
            if areas := self._areas_in([written]):
                found.tables, found.areas = (), areas
        if not found.tables and not found.areas:
            found.areas = self._areas_in([text_of(row.cells.get("area", ""))]) or self._areas_in(clauses)

    def _areas_in(self, clauses: Iterable[str]) -> tuple[str, ...]:
        mentions = [each for clause in clauses for each in self._asked_in(clause).mentions if each.what == "area"]
        wanted, avoided = ({name for m in mentions if m.stance == s for name in m.names} for s in ("want", "avoid"))
        areas = tuple(area for area in self._venue.areas if (area in wanted or not wanted) and area not in avoided)
        return () if areas == self._venue.areas else areas

    def _read_words(self, words: str) -> wish_words.Asked:
        return wish_words.read(self._venue, Note(pattern("beside_wish").sub(" ", folded(words))))

    def _read_menus(self, text: str) -> tuple[tuple[str, ...], bool]:
        """The menus that it names, and whether it has no other words."""
        if menu := self._menu(text):
            return (menu,), True
        menus, is_whole = list[str](), True
        for part in _BETWEEN_MENUS.split(folded(text)):
            if not (part := pattern("beside_wish").sub(" ", part).strip()):
                continue
            for pieces in ([part], re.sub("円", "円 ", part).split()):
                if all(named := list(map(self._menu, pieces))):
                    menus += named
                    break
            else:
                asked = self._asked_in(part)
                mentions = [mention for mention in asked.mentions if mention.what == "menu"]
                wanted = [mention.names for mention in mentions if mention.stance == "want"]
                menus += (names[0] for names in wanted if len(names) == 1)
                is_whole &= asked.bare and bool(mentions) and all(len(names) == 1 for names in wanted)
        return tuple(menus), is_whole

    def _menu(self, words: str) -> str:
        """The only one that has this name, alias or price, or these words in its name. Empty if there is none."""
        menus, words = self._venue.find_menus(words), folded(words)
        if not menus and len(words) > 1 and not _ONLY_A_PRICE.fullmatch(words):
            within = re.compile(rf"(?<![a-z]){re.escape(words)}(?![a-z])")
            menus = tuple(m for m in self._venue.menus if any(within.search(folded(n)) for n in (m.name, *m.aliases)))
        return menus[0].name if len(menus) == 1 else ""

    def _read_tables(self, text: str) -> tuple[str, ...]:
        if not text or (meaning("cell", text) == "nothing" and not self._venue.table(text)):
            return ()
        splits = [items_of(text), *(re.split(between, text) for between in _BETWEEN_TABLES)]
        lists = [[name.strip() for name in names if name.strip()] for names in splits]
        names = next((names for names in lists if names and all(map(self._table, names))), lists[1])
        return tuple(dict.fromkeys(self._table(name) or name for name in names))

    def _table(self, name: str) -> str:
        """ "2", "T2" and "2番" are one table, unless the venue has several such. Empty if there is none."""
        if table := self._venue.table(name):
            return table.name
        short = _short(name)
        alike = [t.name for t in self._venue.tables if short and short in map(_short, (t.name, *t.aliases))]
        return alike[0] if len(alike) == 1 else ""


@lru_cache(maxsize=4096)
def _short(name: str) -> str:
    return re.sub(r"^[\s.]+|\s", "", pattern("table").sub("", folded(name))).lstrip("0")
