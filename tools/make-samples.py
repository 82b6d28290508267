"""Writes data/*.csv from unpacked packages. data/README.md says how to run it."""

import bz2
import csv
import gzip
import json
import lzma
import sys
import zlib
from pathlib import Path

import rdata

DEBIAN, VEGA = map(Path, sys.argv[1:3])
SKLEARN = DEBIAN / "usr/lib/python3/dist-packages/sklearn/datasets/data"
MODELDATA = DEBIAN / "usr/lib/R/site-library/modeldata/data"


def write(name, header, rows):
    with open(Path(__file__).parent.parent / "data" / name, "w", newline="", encoding="utf-8") as file:
        csv.writer(file, lineterminator="\n").writerows([header, *rows])


def read(text):
    return list(csv.reader(text.splitlines()))


def boston():
    header = "crime,large lots,industry,riverside,NOx,rooms,old homes,distance,highways,tax,pupils per teacher,B"
    rows = read((SKLEARN / "boston_house_prices.csv").read_text())[2:]
    write("boston.csv", [*header.split(","), "lower status", "price"], rows)


def digits():
    header = [f"pixel {row}-{column}" for row in range(1, 9) for column in range(1, 9)]
    write("digits.csv", [*header, "digit"], read(gzip.decompress((SKLEARN / "digits.csv.gz").read_bytes()).decode()))


def iris():
    first, *rows = read((SKLEARN / "iris.csv").read_text())
    header = ["sepal length", "sepal width", "petal length", "petal width", "species"]
    write("iris.csv", header, [[*row[:4], first[2 + int(row[4])]] for row in rows])


def penguins():
    names = {
        "Island": "island",
        "Beak Length (mm)": "beak length",
        "Beak Depth (mm)": "beak depth",
        "Flipper Length (mm)": "flipper length",
        "Body Mass (g)": "body mass",
        "Sex": "sex",
        "Species": "species",
    }
    birds = json.loads((VEGA / "data/penguins.json").read_text())
    for bird in birds:
        bird["Sex"] = {"MALE": "male", "FEMALE": "female"}.get(bird["Sex"])
    write("penguins.csv", names.values(), [[bird[key] for key in names] for bird in birds])


def r_table(name):
    """One table of an R package's lazy-load database: a length, a compression type, then the packed object."""
    start, size = rdata.read_rds(MODELDATA / "Rdata.rdx")["variables"][name]
    packed = (MODELDATA / "Rdata.rdb").read_bytes()[start : start + size]
    if packed[4:5] == b"Z":
        raw = lzma.decompress(packed[5:], lzma.FORMAT_RAW, filters=[{"id": lzma.FILTER_LZMA2}])
    else:
        raw = bz2.decompress(packed[5:]) if packed[4:5] == b"2" else zlib.decompress(packed[4:])
    return rdata.conversion.convert(rdata.parser.parse_data(raw, extension=".rds"))


def ames():
    names = {
        "Neighborhood": "neighbourhood",
        "Bldg_Type": "building",
        "Gr_Liv_Area": "living area",
        "Lot_Area": "lot area",
        "Total_Bsmt_SF": "basement area",
        "Year_Built": "year built",
        "Year_Remod_Add": "year remodelled",
        "Overall_Cond": "condition",
        "Bedroom_AbvGr": "bedrooms",
        "Full_Bath": "bathrooms",
        "Fireplaces": "fireplaces",
        "Garage_Cars": "garage spaces",
        "Central_Air": "central air",
        "Year_Sold": "year sold",
        "Sale_Price": "price",
    }
    words = {
        "OneFam": "Detached",
        "TwoFmCon": "Converted for two families",
        "Twnhs": "Townhouse",
        "TwnhsE": "End townhouse",
        "Y": "yes",
        "N": "no",
    }

    def readable(cell):
        return words.get(cell, cell.replace("_", " ")) if isinstance(cell, str) else int(cell)

    sales = r_table("ames")[list(names)].itertuples(index=False)
    write("ames.csv", names.values(), [map(readable, sale) for sale in sales])


for sample in (boston, digits, iris, penguins, ames):
    sample()
