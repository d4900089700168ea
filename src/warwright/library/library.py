"""`Library`, through which a command finds every unit and army that it is given."""

from __future__ import annotations

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from warwright.core.errors import refuse
from warwright.core.units.designs import Design
from warwright.formats.files import exists, is_folder
from warwright.library.designs import LoadedDesigns, Paths, holds_designs, own_files
from warwright.library.lookup.lines import LineResolver

if TYPE_CHECKING:
    from warwright.core.armies.lists import Army


class Library(LineResolver):
    """The built-in units, the user's designs and catalogues, and any file that a line names.

    The readers of files are imported on first use, because most commands name no file.
    """

    def __init__(
        self, game: str | None = None, designs: Paths | LoadedDesigns = (), catalogues: Paths = ()
    ) -> None:
        super().__init__(game)
        self.given = [self.army(_existing(path)) for path in _each_path(catalogues)]
        if not isinstance(designs, LoadedDesigns):
            designs = LoadedDesigns(
                [[d for path in _each_path(designs) for d in self.designs_at(path)]]
            )
        self._put_first(designs.groups)

    def _open(self, source: str | Path) -> Army:
        from warwright.library.sources.any_file import open_army

        return open_army(source, self)

    def designs_at(self, path: Path) -> list[Design]:
        """The designs in a file or a folder, as --from names one."""
        from warwright.library.sources.any_file import designs_in

        files = filter(holds_designs, own_files(path)) if is_folder(path) else [path]
        return [design for file in files for design in designs_in(file, self)]


def _each_path(paths: Paths) -> list[Path]:
    return [Path(path) for path in ([paths] if isinstance(paths, str | PathLike) else paths)]


def _existing(path: Path) -> Path:
    if not exists(path):
        raise refuse(str(path), "there is no such file or folder", "Check the path.")
    return path
