import csv
import io
from decimal import Decimal

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scenes.errors import InputError
from scenes.language.words import Words
from visualizer.reader import files, limits
from visualizer.reader.reading import read_sheet

FARES = {"km": [1, 2, 3], "fare": [3000, 3500, 11000]}


def read(text, **options):
    raw = text if isinstance(text, bytes) else text.encode()
    return read_sheet(files.from_bytes(raw, decimal=options.get("decimal")), **options).table


def cells(table):
    return {name: [None if v != v or v == "" else v for v in table[name].values.tolist()] for name in table.names}


def column(*values, name="v", other="1", **options):
    return read("\n".join([f"n;{name}", *(f"{other};{value}" for value in values)]), **options)[name].values.tolist()


def refusal(action, *arguments, **options):
    with pytest.raises(InputError) as caught:
        action(*arguments, **options)
    assert caught.value.message.text(Words("id"))
    return str(caught.value)


@pytest.mark.parametrize(
    "text",
    [
        "km,fare\n1,3000\n2,3500\n3,11000",
        "km;fare\r1,0;3.000\r2,0;3.500\r3,0;11.000\r",
        'km\tfare\r\n1.0\t"3,000"\r\n2.0\t3,500\r\n3.0\t11,000\r\n',
        "sep=|\nkm|fare\n1|3000\n2|3500\n3|11000",
        "# km,fare\n1,3000\n2,3500\n3,11000",
        "# Fares, as surveyed\nkm,fare\n1,3000\n2,3500\n3,11000\nData from BPS, West Java",
        "km  fare\n1  3000\n2  3500\n3  11000",
        " km , fare \n 1 , 3000 \n 2 , 3500 \n 3 , 11000 ",
        "Fares, Bandung, 2023\nSource: a survey, by us\n\nkm;fare\n1;3000\n2;3500\n3;11000\n\nNote: none, really",
        "Fares,\nYear,2023\n,\nkm,fare\n1,3000\n2,3500\n3,11000\nSumber: BPS, 2023",
        "Author,Sari\nCity,Bandung\nkm,fare\n1,3000\n2,3500\n3,11000\nTotal,17500",
        ",,,\n,km,,fare,\n,1,,3000,\n,,,\n,2,,3500,\n,3,,11000,\n,,,",
        "km,fare\n\n1,3000\n\n2,3500\n\n3,11000\n\n",
        "km,fare\n1,3000\n2,3500\n\nkm,fare\n3,11000",
        "km,fare\n(km),(Rp)\n1,3000\n2,3500\n3,11000",
        "km,fare\nkm,-\n1,3000\n2,3500\n3,11000",
        "Fares,,\nYear,2023,\nRoute,7,\nkm,fare,\n1,3000,\n2,3500,\n3,11000,",
        "km,fare\n(1),(2)\n1,3000\n2,3500\n3,11000",
        "km,fare,,\n1,3000,,\n2,3500,,\n3,11000,,\n,,,\nMetadata,,,\nterm,meaning,unit,source\nfare,a price,Rp,us",
        "km;fare\n1 km;Rp 3.000,-\n2km;Rp3.500\n3 KM;IDR 11.000,00",
        'km;fare\n\'1;3 000\n="2";3\u00a0500\n+3;1.1E+4',
    ],
)
def test_the_same_table_however_it_is_saved(text):
    assert cells(read(text)) == FARES


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("165,5\n170\n158,25", {"A": [165.5, 170, 158.25]}),
        ("170\n165,5\n158,25", {"A": [170, 165.5, 158.25]}),
        ("2020,01\n2020,02\n2021,10", {"A": [2020, 2020, 2021], "B": [1, 2, 10]}),
        ("1,250,000\n2,300,500\n950,500", {"A": [1250000, 2300500, 950500]}),
        ("1,3000\n2,3500\n3,11000", {"A": [1, 2, 3], "B": [3000, 3500, 11000]}),
        ("1.5,3\n2.5,4\n3.5,6", {"A": [1.5, 2.5, 3.5], "B": [3, 4, 6]}),
        ("1,200,300\n2,210,310\n4,220,320", {"A": [1, 2, 4], "B": [200, 210, 220], "C": [300, 310, 320]}),
    ],
)
def test_commas_with_no_header_to_explain_them(text, expected):
    assert cells(read(text)) == expected


def test_lines_that_may_hold_one_number_or_two_are_asked_about():
    text = "165,5\n170,2\n158,25"
    assert "“165,5” may be one number or two" in refusal(read, text)
    assert cells(read(text, decimal="comma")) == {"A": [165.5, 170.2, 158.25]}
    assert cells(read(text, decimal="point")) == {"A": [165, 170, 158], "B": [5, 2, 25]}
    assert "one number or two" in refusal(read, "1,65\n1,05\n1,70")
    assert "“3,000” in row 1" in refusal(cells, read("3,000\n4,500\n11,000"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(encoding):
    assert cells(read("côte;prix\né;5 €\nà;6 €".encode(encoding))) == {"côte": ["é", "à"], "prix": [5, 6]}


def test_a_header_spread_over_title_rows():
    table = read("Provinsi,,,\n,Pengangguran,,\n,2023,,\n,Tahunan,Februari,Agustus\nAceh,-,5.75,6.03\nBali,...,3.7,2.6")
    assert table.names == ("Provinsi", "Tahunan", "Februari", "Agustus")
    assert table["tahunan"].missing.all() and table[" AGUSTUS "].values.tolist() == [6.03, 2.6]


def test_years_as_names_and_tables_with_no_names():
    assert read("Wilayah,IPM,\n,2020,2021\nBogor,70.4,70.6\nGarut,66.1,66.4").names == ("Wilayah", "2020", "2021")
    assert cells(read("2020,2021\n1,2\n3,4")) == {"2020": [1, 3], "2021": [2, 4]}
    assert cells(read("1,3000\n2,3500")) == {"A": [1, 2], "B": [3000, 3500]}
    assert cells(read("2020,5\n2021,6")) == {"A": [2020, 2021], "B": [5, 6]}
    assert cells(read("Week\t\nJanuary 3, 2016\t1,012,412\nJanuary 10, 2016\t922,849"))["B"] == [1012412, 922849]


def test_the_header_can_be_named():
    assert cells(read("title,\n10,20\n1,2\n3,4", header=2)) == {"10": [1, 3], "20": [2, 4]}
    assert cells(read("a,b\nc,d", header=0)) == {"A": ["a", "c"], "B": ["b", "d"]}
    assert "Row 9 is empty" in refusal(read, "a,b\n1,2", header=9)


def test_words_for_totals_may_be_names_and_labels():
    assert cells(read("jumlah,total\n1,2\n3,4")) == {"jumlah": [1, 3], "total": [2, 4]}
    assert len(read("rating,n\ngood,1\ngood,2\naverage,3")) == 3
    assert len(read("city,n\nBogor,1\nGarut,2\nJumlah,3")) == 2


MARKS = "No;Nama;Kelas;Jam;Nilai\n1;Adi;A;2;60\n2;Budi;A;3;70\n3;Cici;B;5;80\n4;Dedi;B;6;85\n"


@pytest.mark.parametrize(
    "below",
    [
        "Jumlah/Total;;;16;295",
        "Σ;;;16;295",
        ";;;16;295",
        ";Total semua siswa;;16;295",
        ";;Jumlah;16;295",
        ";Jumlah nilai;;16;295\n;Rata-rata nilai;;4;73,8",
        ";Jumlah;;16;295\n;Nilai rata-rata;;4;73,75",
        ";;;16;295\n;;;4;73,75",
        ";Total keseluruhan;;16;73,75",
        ";Jumlah;;16;295\n;Rata rata;;4;73,75",
        ";;;16;295\n;Rata-rata;;4;73,75\n;Nilai Tertinggi;;6;85\n;Min;;2;60",
    ],
)
def test_rows_that_sum_up_the_others_are_set_aside(below):
    assert cells(read(MARKS + below)) == cells(read(MARKS))


@pytest.mark.parametrize(
    "text",
    [
        "x,y\n1,2\n2,4\n3,6\n6,12",
        "name,n\nAni,1\nBen,2\nCy,3\nMax,7",
        "film,n\nUp,1\nHer,2\nJaws,3\nTotal Recall,7",
        "rating,n\ngood,9\npoor,2\nbad,1\naverage,5",
        "name,cm\nAni,160\nBen,162\nCy,164\n,162",
        "x,y\n1,0\n0,0\n0,1\n1,1",
    ],
)
def test_data_that_only_looks_like_a_total_is_kept(text):
    assert len(read(text)) == 4


def test_a_region_that_is_the_sum_of_the_rows_above_it():
    assert len(read("kota,n,m\nA,11,1\nB,25,2\nC,13,3\nD,40,4\nE,52,5\nJawa Barat,141,15")) == 5
    assert len(read("name,pay\nA,4\nB,4\nC,4\nD,4\nE,4\nBoss,20")) == 6


@pytest.mark.parametrize(
    "text",
    [
        "k,x,y\nA,2,20\nB,3,35\nSubtotal,5,55\nC,5,41\nD,7,60\nSubtotal,12,101\nTotal,17,156",
        "k,x,y\nA,2,20\nB,3,35\nWest Total,5,55\nC,5,41\nD,7,60\nEast Total,12,101",
        "k,x,y\nA,2,20\nB,3,35\nRata-rata,2.5,27.5\nC,5,41\nD,7,60\nRata-rata,6,50.5",
        "k,x,y\nTotal,17,156\nA,2,20\nB,3,35\nC,5,41\nD,7,60",
    ],
)
def test_totals_between_and_above_the_rows(text):
    assert cells(read(text)) == {"k": list("ABCD"), "x": [2, 3, 5, 7], "y": [20, 35, 41, 60]}


def test_numbers_in_the_header():
    table = read("Provinsi,Luas,,Produksi,\n,2022,2023,2022,2023\nAceh,10,11,50,52\nRiau,5,6,22,25")
    assert table.names == ("Provinsi", "Luas 2022", "Luas 2023", "Produksi 2022", "Produksi 2023") and len(table) == 2
    assert cells(read("Nama,1,2,3\nAni,80,70,60\nBudi,60,65,70"))["2"] == [70, 65]
    assert cells(read("Nama,a,b,c\nAni,1,2,3\nBudi,60,65,70"))["b"] == [2, 65]


def test_a_row_that_numbers_the_columns():
    assert cells(read(MARKS.replace("\n", "\n1;2;3;4;5\n", 1))) == cells(read(MARKS))
    assert len(read("a,b,c\n1,2,3\n4,5,6")) == 2


def test_a_separator_inside_a_column_of_text():
    assert cells(read("Films\n\nid,tags\n1,a;b\n2,b;c\n3,a;c")) == {"id": [1, 2, 3], "tags": ["a;b", "b;c", "a;c"]}


def test_a_mistyped_cell_in_the_last_row_is_no_footnote():
    assert "“about 5” in row 5" in refusal(cells, read("n,ok\n1,Ya\n2,Ya\n3,Tidak\nabout 5,Ya"))


def test_one_column():
    assert cells(read("height\n1,5\n2,25\n3")) == {"height": [1.5, 2.25, 3]}
    assert cells(read("Heights\n\nheight\n150\n160\n170\n\nSource: us")) == {"height": [150, 160, 170]}


def test_repeated_and_empty_names():
    assert read("a,A ,,a 2,a\n1,2,3,4,5\n2,3,4,5,6").names == ("a", "A 3", "C", "a 2", "a 4")


def test_names_stay_text():
    names = ["<b>", "$x$", "_hidden", "\\", "=1+1", 'say "hi"', "😀", "年齢", "a,b"]
    out = io.StringIO()
    csv.writer(out).writerows([names, range(1, 10), range(2, 11)])
    assert list(read(out.getvalue()).names) == names


def test_labels_are_one_whatever_their_case_or_padding():
    assert column("ya", "Ya", "YA ", "Ya", "tidak", "NA", "None") == ["Ya"] * 4 + ["tidak", "", "None"]
    assert read("v\nbeta\nAlpha\nGamma")["v"].levels == ("Alpha", "beta", "Gamma")


def test_rows_with_missing_cells_are_kept():
    table = read("name,a,b\nAceh,...,...\nBali,1,-\nJambi,NA,2\nRiau,3\nPapua,...,...")
    assert cells(table)["a"] == [None, 1, None, 3, None] and cells(table)["b"] == [None, None, 2, None, None]


@pytest.mark.parametrize(
    ("values", "options", "expected"),
    [
        (["3.000", "0.125"], {}, [3, 0.125]),
        (["3.000", "1.810.351"], {}, [3000, 1810351]),
        (["3.125", "12.5"], {}, [3.125, 12.5]),
        (["3.000", "12,5"], {}, [3000, 12.5]),
        (["3,000", "1,234.5"], {}, [3000, 1234.5]),
        (["3.000", "11.000"], {"name": "fare_rp"}, [3000, 11000]),
        (["3,000", "11,000"], {"name": "Tarif (IDR)"}, [3000, 11000]),
        (["3.000", "11.000"], {"other": "1,5"}, [3000, 11000]),
        (["3.000", "11.000"], {"decimal": "comma"}, [3000, 11000]),
        (["3.000", "11.000"], {"decimal": "point", "name": "rp"}, [3, 11]),
        (["3.000", "12.5"], {"decimal": "point"}, [3, 12.5]),
        (["18,98", "20.36", " 71,15 "], {}, [18.98, 20.36, 71.15]),
        (["12,5%", "7 %", "−3%"], {}, [12.5, 7, -3]),
        (["(5)", "-Rp 2.000", "Rp -1.000"], {}, [-5, -2000, -1000]),
        (["0", "1", "2", "3+", "1", "0", "3+"], {}, ["0", "1", "2", "3+", "1", "0", "3+"]),
        (["1,1 juta", "900rb", "Rp 2 jt", "750000"], {}, [1_100_000, 900_000, 2_000_000, 750_000]),
        (["100 m2", "50m2"], {}, [100, 50]),
        (["999.125", "1250.000", "3.500"], {}, [999.125, 1250, 3.5]),
        (["500.000", "3000.000", "11000.000"], {"name": "rp"}, [500, 3000, 11000]),
        (["7A", "7B"], {}, ["7A", "7B"]),
    ],
)
def test_how_a_column_is_settled(values, options, expected):
    assert column(*values, **options) == expected


@pytest.mark.parametrize(
    ("values", "options"),
    [
        (["3.000", "11.000"], {}),
        (["3.000", "12.5"], {}),
        (["3.000", "450.000", "1250.000"], {}),
        (["3.000", "950"], {"other": "1.5"}),
        (["3.000", "11.000"], {"name": "sharpness"}),
        (["3.000", "11.000"], {"name": "juta Rp"}),
    ],
)
def test_two_readings_are_never_guessed(values, options):
    message = refusal(column, *values, **options)
    assert "“3.000” in row 2" in message and "--decimal comma for 3000 or --decimal point for 3" in message


def test_only_a_column_in_use_is_asked_about():
    assert read("a;b\n1;3.000\n2;4.000")["a"].values.tolist() == [1, 2]


@pytest.mark.parametrize(
    ("values", "slip", "row"),
    [
        (["3.516.700", "4.4.16.186", "1.810.351"], "4.4.16.186", 3),
        (["3O00", "3500", "4500"], "3O00", 2),
        (["3000", "3500", "about 4500"], "about 4500", 4),
        (["Rp 3.000", "Rp 3.50", "Rp 4.500"], "Rp 3.50", 3),
        (["Rp 350.000", "Rp 1250.000", "Rp 900.000"], "Rp 1250.000", 3),
        (["1.810.351", "2.810.351", "12.5"], "12.5", 4),
        (["2 juta", "3", "4 juta"], "3", 3),
        (["3 km", "500 m", "4 km"], "500 m", 3),
        (["15%", "0.12", "13%"], "0.12", 3),
        (["1", "1e999", "2"], "1e999", 3),
    ],
)
@pytest.mark.parametrize("other", ["1", "Aceh"])
def test_a_mistyped_cell_is_named(values, slip, row, other):
    assert f"“{slip}” in row {row} of the column “v”" in refusal(column, *values, other=other)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("km,fare\n1,3,000\n2,3,500", "Row 2 has 3 cells but the header in row 1 has 2"),
        ('a,b\n1,"open\n2,x\n3,y', "quotation mark on line 2"),
        ("", "no rows"),
        ("km,fare\n", "no rows"),
        ("%PDF-1.7\n1 0 obj", "not a table"),
        ("<html><table>", "not a table"),
        (b"\x89PNG\r\n\x1a\n\x00\x00", "not a table"),
        (b"PK\x03\x04 and no more", "cannot be opened as a workbook"),
    ],
)
def test_clear_refusals(text, cause):
    assert cause in refusal(read, text)


def test_a_long_run_of_empty_lines():
    assert cells(read("\n" * 140_000 + "km\n1\n2")) == {"km": [1, 2]}


def test_limits():
    wide = lambda n: ",".join(f"c{at}" for at in range(n)) + "\n" + "1," * n  # noqa: E731
    assert len(read(wide(500)).columns) == 500
    assert "500 columns" in refusal(read, wide(501)) and "500 columns" in refusal(read, wide(5000))
    assert len(read("title\n\na,b\n" + "1,2\n" * 200_000)) == 200_000
    assert "200,000 rows" in refusal(read, "a,b\n" + "1,2\n" * 200_001)
    assert "50 MB" in refusal(read, b"1" * (limits.MOST_BYTES + 1))


@settings(max_examples=120)
@given(
    rows=st.lists(
        st.tuples(st.integers(-(10**10), 10**10), st.none() | st.integers(0, 10**7), st.sampled_from(["Ya", "a;b, c"])),
        min_size=2,
        max_size=8,
    ),
    marks=st.sampled_from([("", "."), (",", "."), ("", ","), (".", ","), (" ", ",")]),
    money=st.sampled_from(["", "Rp ", "Rp", "$"]),
    missing=st.sampled_from(["", "-", "...", "NA"]),
    separator=st.sampled_from(",;\t|"),
    line_end=st.sampled_from(["\n", "\r\n", "\r"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    above=st.sampled_from([[], [["Tarif, 2023"]], [["Tarif", "", ""], [], ["Kota: Bandung"]]]),
    below=st.sampled_from([[], [["Sumber: BPS"]], [[], ["*) angka sementara", "", ""]]]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_any_spelling_reads_back_equal(
    rows, marks, money, missing, separator, line_end, encoding, above, below, quoting
):
    swap = str.maketrans({",": marks[0], ".": marks[1]})
    body = [
        [
            f"{Decimal(cents) / 100:,.2f}".translate(swap),
            missing if n is None else money + f"{n:,}".translate(swap),
            label,
        ]
        for cents, n, label in rows
    ]
    out = io.StringIO()
    writer = csv.writer(out, delimiter=separator, lineterminator=line_end, quoting=quoting)
    writer.writerows([*above, ["séjour", "fare", "label"], *body, *below])
    cents, fares, labels = map(list, zip(*rows, strict=True))
    expected = {"séjour": [each / 100 for each in cents], "fare": fares, "label": labels}
    assert cells(read(out.getvalue().encode(encoding))) == expected


PIECES = [*'\n\n\n,,,;\t" .-%()e', "0", "1", "25", "000", "2020", "Rp", "a", "NA", "\r", "Total", "\u00a0", "²", "٣"]


@settings(max_examples=400)
@given(
    st.binary(max_size=200) | st.lists(st.sampled_from(PIECES), max_size=60).map("".join), st.none() | st.integers(0, 3)
)
def test_any_bytes_give_a_table_or_a_clear_error(raw, header):
    try:
        table = read(raw, header=header)
    except InputError as error:
        assert str(error).endswith(".")
    else:
        assert len(set(table.names)) == len(table.names) > 0
        assert all(len(c.values) == len(table) and not (c.numeric and np.isinf(c.values).any()) for c in table.columns)
