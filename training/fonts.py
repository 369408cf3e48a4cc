"""The typefaces that numeral dice are drawn with."""

from pathlib import Path

FOLDER = Path("/usr/share/fonts")

# Debian package: the files taken from it. All have lining figures, as dice do.
PACKAGES = {
    "fonts-dejavu": [
        "DejaVuSans.ttf",
        "DejaVuSans-Bold.ttf",
        "DejaVuSerif.ttf",
        "DejaVuSerif-Bold.ttf",
        "DejaVuSansMono.ttf",
        "DejaVuSansCondensed.ttf",
    ],
    "fonts-liberation": [
        "LiberationSans-Regular.ttf",
        "LiberationSans-Bold.ttf",
        "LiberationSerif-Regular.ttf",
        "LiberationSerif-Bold.ttf",
        "LiberationSansNarrow-Regular.ttf",
    ],
    "fonts-roboto-unhinted": [
        "Roboto-Light.ttf",
        "Roboto-Regular.ttf",
        "Roboto-Medium.ttf",
        "Roboto-Black.ttf",
    ],
    "fonts-open-sans": ["OpenSans-Regular.ttf", "OpenSans-Semibold.ttf", "OpenSans-CondBold.ttf"],
    "fonts-lato": ["Lato-Regular.ttf", "Lato-Bold.ttf"],
    "fonts-urw-base35": [
        "URWGothic-Book.otf",
        "URWGothic-Demi.otf",
        "URWBookman-Light.otf",
        "URWBookman-Demi.otf",
        "C059-Roman.otf",
        "C059-Bold.otf",
        "NimbusSans-Regular.otf",
        "NimbusSans-Bold.otf",
        "NimbusRoman-Bold.otf",
        "P052-Roman.otf",
        "P052-Bold.otf",
        "NimbusMonoPS-Bold.otf",
        "Z003-MediumItalic.otf",
    ],
    "fonts-crosextra-carlito": ["Carlito-Regular.ttf", "Carlito-Bold.ttf"],
    "fonts-crosextra-caladea": ["Caladea-Regular.ttf", "Caladea-Bold.ttf"],
    "fonts-comfortaa": ["Comfortaa-Regular.ttf", "Comfortaa-Bold.ttf"],
    "fonts-cantarell": ["Cantarell-Regular.otf", "Cantarell-Bold.otf"],
    "fonts-linuxlibertine": ["LinBiolinum_R.otf", "LinBiolinum_RB.otf", "LinLibertine_RB.otf"],
    "fonts-league-spartan": [
        "LeagueSpartan-Regular.otf",
        "LeagueSpartan-Medium.otf",
        "LeagueSpartan-Bold.otf",
    ],
    "fonts-quicksand": ["Quicksand-Regular.ttf", "Quicksand-Medium.ttf", "Quicksand-Bold.ttf"],
}


def find_fonts() -> list[str]:
    """Every listed font, or exit: with fewer, the same seed would give another model."""
    found = {path.name: str(path) for path in sorted(FOLDER.rglob("*.[ot]tf"))}
    missing = [name for name, files in PACKAGES.items() if not set(files) <= found.keys()]
    if missing:
        raise SystemExit(f"Fonts are missing. Run: sudo apt-get install {' '.join(missing)}")
    return [found[file] for files in PACKAGES.values() for file in files]
