"""Brings each catalogue up to date with the code, and compiles it: `.venv/bin/python -m scripts.words`."""

import io
from pathlib import Path

from babel.messages import Catalog, extract, mofile, pofile

from cardtable.tui.words import LANGUAGES, LOCALE_FOLDER

ROOT = Path(__file__).parent.parent
CATALOGUES = {
    language: LOCALE_FOLDER / language / "LC_MESSAGES" / "cardtable.po"
    for language in LANGUAGES
    if language != "en"
}


def words_in_the_code() -> Catalog:
    template = Catalog()
    for path in sorted([*ROOT.glob("tui/**/*.py"), *ROOT.glob("cardtable/commands/*.py")]):
        for _line, message, _comments, context in extract.extract_from_file("python", path):
            template.add(message, locations=[(path.relative_to(ROOT).as_posix(), 0)], context=context)
    return template


def read(path: Path) -> Catalog:
    return pofile.read_po(io.BytesIO(path.read_bytes()))


def compiled(catalogue: Catalog) -> bytes:
    output = io.BytesIO()
    mofile.write_mo(output, catalogue)
    return output.getvalue()


def main() -> None:
    for language, path in CATALOGUES.items():
        catalogue = read(path)
        catalogue.update(words_in_the_code(), no_fuzzy_matching=True, update_creation_date=False)
        for message in catalogue:
            # Babel takes any "% e" for a placeholder, and msgfmt then checks it; ours are all in braces.
            message.flags.discard("python-format")
        with path.open("wb") as file:
            pofile.write_po(file, catalogue, width=110, ignore_obsolete=True, include_lineno=False)
        path.with_suffix(".mo").write_bytes(compiled(read(path)))
        for message in catalogue:
            if not (all(message.string) if isinstance(message.string, tuple) else message.string):
                print(f"{language}: untranslated: {message.id!r}")


if __name__ == "__main__":
    main()
