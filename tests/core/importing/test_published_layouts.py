"""Tables laid out as statistics bureaus publish them. The figures are made up."""

import pytest

from core.doubts import find_doubts

PAY = [310, 340, 385, 440, 455, 530, 550, 620]
STAFF = [12, 15, 19, 22, 26, 31, 33, 40]
NAMES = ["Alba", "Brae", "Cove", "Dale", "Elm", "Fen", "Glen", "Holm"]


def lines(form):
    rows = zip(NAMES, STAFF, PAY, range(1, 9), strict=True)
    return "".join(form.format(name=n, staff=s, pay=p, at=at) + "\n" for n, s, p, at in rows)


ROWS = lines("{name},{staff},{pay}")
FOUR = lines("{name},1,{staff},{at},{pay}")
HEAD = "job,staff,pay\n"

# The text, and the name of its last column, which holds the pay.
LAYOUTS = {
    "groups over years": ("City,Men,,Women,\n,2023,2024,2023,2024\n" + FOUR, "Women 2024"),
    "years over measures": ("Area,2020,,2021,\n,Jobs,Pay,Jobs,Pay\n\n" + FOUR, "2021 Pay"),
    "groups repeated": (",Men,Men,Women,Women\nCity,n,pay,n,pay\n" + FOUR, "Women pay"),
    "groups set to the right": (",,Men,,Women\nCity,n,pay,n,pay\n" + FOUR, "Women pay"),
    "three rows": (
        "Pay by city\n\nCity,2022,,2023,\n,Men,Women,Men,Women\n,pay,pay,pay,pay\n" + FOUR,
        "2023 Women",
    ),
    "groups, measures and units": (
        "City,Men,,Women,\n,n,pay,n,pay\n,(k),(£),(k),(£)\n" + FOUR,
        "Women pay",
    ),
    "a year over groups over measures": (
        "Job,2024,,,\n,Men,,Women,\n,n,pay,n,pay\n" + FOUR,
        "2024 Women pay",
    ),
    "bands of pay": ("City,5k-10k,10k-20k\n" + ROWS, "10k-20k"),
    "months as numbers": ("City,202201,202202\n" + ROWS, "202202"),
    "keys with commas, and flags": (
        "freq,unit,geo\\TIME\t2019 \t2020 \n" + lines("A,EUR,{name}\t: c\t{pay} b"),
        "2020",
    ),
    "facts of any kind over dates": (
        "Dataset,Weekly pay\nGeography,Wales\nPublisher,The office\n" + lines("2023-0{at},{pay}"),
        "Weekly pay",
    ),
    "facts right above the header": (
        "Report,Survey\nDate,2024-03-01\nCurrency,EUR\nyears,pay\n" + lines("{at},{pay}"),
        "pay",
    ),
    "figures among the facts": ("name,Survey,\nyear,2023,\nrows,8,\n" + HEAD + ROWS, "pay"),
    "a second table with only a title": (HEAD + ROWS + "\nTable 2: Bonus\nA,5,9\nB,6,7\n", "pay"),
    "a header that could be a fact": ("Test 4,\nFrequency,Gain\n" + lines("{staff},{pay}"), "Gain"),
    "bars inside the cells": ("tags\tpay\n" + lines("a|b|c\t{pay}"), "pay"),
    "a Max last": (HEAD + ROWS.replace("Holm", "\nMax"), "pay"),
    "columns numbered plainly": (HEAD + "1,2,3\n" + ROWS, "pay"),
    "one year": ("Region,2023\n" + lines("{name},{pay}"), "2023"),
    "one year under each name": ("job,staff,pay\n,2023,2023\n" + ROWS, "pay"),
    "percentiles": (
        "Job,Median,Mean,10,25,75,90\n" + lines("{name},{pay},{pay},{at}1,{at}2,{at}3,{pay}"),
        "90",
    ),
    "months by number": ("Year,1,2,3,4\n" + lines("201{at},7,{staff},9,{pay}"), "4"),
    "a suppressed first row": (HEAD + "Old Town,x,x\n" + ROWS, "pay"),
    "a suppressed first row, one figure": ("Job,Pay\nOld,x\n" + lines("{name},{pay}"), "Pay"),
    "a first row withheld in words": (
        "Job,Pay\nOld,withheld\n" + lines("{name},{pay}") + "New,withheld\n",
        "Pay",
    ),
    "a suppressed first row under a blank stub": (",staff,pay\nOld Town,c,c\n" + ROWS, "pay"),
    "a time series with its facts": (
        "Title,Weekly pay\nCDID,AB12\nPreUnit,£\nUnit,\nRelease date,12-08-2023\n"
        "Next release,14 September 2023\nImportant notes,\n" + lines("201{at},{pay}"),
        "Weekly pay",
    ),
    "a French series": (
        "Libellé;Salaire\nidBank;010562695\nDernière mise à jour;15/12/2023 08:45\nPériode;\n"
        + lines("201{at}-T3;{pay}"),
        "Salaire",
    ),
    "an Australian series": (
        ",Men,Women\nUnit,$,$\nSeries Type,Trend,Trend\nFrequency,Biannual,Biannual\n"
        "Collection Month,2,2\nSeries Start,May-2012,May-2012\nNo. Obs,8,8\nSeries ID,A1K,A2L\n"
        + lines("May-201{at},{staff},{pay}"),
        "Women",
    ),
    "facts, then a header": (
        "Series Id:,LEU02\nSeries title:,Median weekly earnings\nYears:,2011 to 2018\n\n"
        "Year,Period,Value\n" + lines("201{at},Q01,{pay}"),
        "Value",
    ),
    "a German table": (
        "Tabelle: 62361-0001\nVerdienste: Deutschland, Jahre;;\nVerdiensterhebung;;\n"
        ";Stunden;Verdienst\n;Anzahl;EUR\n"
        + lines("201{at};{staff},5;{pay}")
        + "__________\n© Statistisches Amt, 2024\nStand: 01.02.2024 / 10:00:00\n",
        "Verdienst",
    ),
    "a Chinese yearbook": (
        "数据库：分省年度数据\n指标：平均工资(元)\n时间：最近2年\n地区,2023年,2022年\n"
        + ROWS
        + "注：1.按常住地统计。\n数据来源：统计局\n",
        "2022年",
    ),
    "a second table with a title": (HEAD + ROWS + "\nBy year\n" + HEAD + "A,5,9\nB,6,7\n", "pay"),
    "a title, then a gap": (HEAD + ROWS + "\nTable 2\n\n" + HEAD + "A,5,9\nB,6,7\n", "pay"),
    "a title and no gap": (HEAD + ROWS + "Table 2,,\njob,age,hours\nA,5,9\nB,6,7\n", "pay"),
    "a second table of years": (HEAD + ROWS + "\nTable 2\njob,2020,2021\nA,5,9\nB,6,7\n", "pay"),
    "a second table of one figure": (
        "job,pay\n" + lines("{name},{pay}") + "\nBy age\nage group,hours\nYoung,30\nOld,38\n",
        "pay",
    ),
    "a table continued": (
        HEAD + ROWS.replace("Elm", "\nTable 1 (continued)\n" + HEAD + "Elm"),
        "pay",
    ),
    "sections": (HEAD + "North,,\n" + ROWS.replace("Elm", "\nSouth,,\nElm"), "pay"),
    "total with a comma": (HEAD + '"Total, full-time workers",250,450\n' + ROWS, "pay"),
    "total after a comma": (HEAD + ROWS + '"Private sector, total",250,450\n', "pay"),
    "all occupations": (HEAD + "All Occupations,250,450\n" + ROWS, "pay"),
    "all of something else": (HEAD + ROWS + "All salaried grades,250,450\n", "pay"),
    "all amid the rows": (HEAD + ROWS.replace("Elm", "All employees,250,450\nElm"), "pay"),
    "insgesamt": (HEAD + ROWS + "Insgesamt,250,450\n", "pay"),
    "ensemble": (HEAD + ROWS + "Ensemble des salariés,250,450\n", "pay"),
    "全国平均": (HEAD + "全国平均,25,450\n" + ROWS, "pay"),
    "the country on top": (HEAD + "Scotland,198,450\n" + ROWS, "pay"),
    "an All Saints on top": (HEAD + ROWS.replace("Alba", "All Saints"), "pay"),
    "all others last": (HEAD + ROWS.replace("Holm", "All other occupations"), "pay"),
    "a total rewards manager": (HEAD + ROWS.replace("Holm", "Total Rewards Manager"), "pay"),
    "the same in lower case": (HEAD + ROWS.replace("Holm", "Total rewards manager"), "pay"),
    "spaces and a tab": ("job\tstaff pay\n" + lines('"{name} a"\t{staff}   {pay}.0'), "pay"),
}


@pytest.mark.parametrize(("text", "name"), LAYOUTS.values(), ids=LAYOUTS)
def test_only_the_observations_are_in_use_and_under_their_names(read, text, name):
    table = read(text).table
    pay = table.columns[-1]
    assert pay.name == name
    assert pay.values[table.included & pay.present].tolist() == PAY


def test_a_suppressed_row_stays_in_the_table(read):
    assert read(HEAD + "Old Town,x,x\n" + ROWS).table["job"].text(0) == "Old Town"


def test_a_first_row_that_looks_like_years_is_data_under_a_header(read):
    assert read("n,a,b\nA,2010,2020\nB,3500,4100\nC,5200,6100\n").table.row_count == 3


def test_totals_among_the_groups_of_a_long_table_are_a_doubt(read):
    groups = {"Total": 5, "Men": 9, "Women": 0}
    rows = [f"{sex},201{at},{PAY[at] + groups[sex]}" for at in range(8) for sex in groups]
    table = read("sex,year,pay\n" + "\n".join(rows)).table
    (doubt,) = find_doubts(table, ["year", "pay"])
    mended = doubt.remedy.apply(table)
    assert mended.included.tolist() == [False, True, True] * 8
    assert not find_doubts(mended, ["year", "pay"])


@pytest.mark.parametrize("order", [1, -1])
def test_major_groups_among_their_occupations_are_a_doubt(read, order):
    rows = []
    for group, jobs in enumerate([(410, 233, 150), (980, 121), (305, 777, 164, 212)]):
        rows.append(f"Group {group},{sum(jobs)},{sum(n // 2 + 40 for n in jobs)},{900 + group}")
        rows += [f"Job {n},{n},{n // 2 + 40},{700 + n}" for n in jobs]
    table = read("job,staff,men,pay\n" + "\n".join(rows[::order])).table
    (doubt,) = find_doubts(table, ["staff", "pay"])
    mended = doubt.remedy.apply(table)
    assert mended.included.tolist() == [row.startswith("Job") for row in rows[::order]]


def test_regions_whose_head_counts_add_up_are_a_doubt(read):
    east, west = "东部,500,110\n北京,200,130\n上海,300,120\n", "西部,90,70\n川,50,71\n滇,40,69"
    table = read("地区,人数,工资\n" + east + west).table
    (doubt,) = find_doubts(table, ["人数", "工资"])
    assert doubt.remedy.apply(table).included.tolist() == [False, True, True] * 2


def test_a_column_of_units_raises_a_doubt_but_one_of_departments_does_not(read):
    text = "unit,year,value\nEUR,2020,5\nEUR,2021,6\nPPS,2020,90\nEUR,2022,8\n"
    table = read(text).table
    (doubt,) = find_doubts(table, ["year", "value"])
    assert doubt.remedy.apply(table).included.tolist() == [True, True, False, True]
    table = read(text.replace("EUR", "Sales").replace("PPS", "IT")).table
    assert not find_doubts(table, ["year", "value"])


def test_one_very_long_line_costs_no_columns_in_the_other_rows(read):
    table = read("x,y\n" + "1,2\n" * 50_000 + "3," * 2500 + "\n" + "2,5\n" * 50_000).table
    assert len(table.columns) < 10
    assert table.included.tolist() == [True] * 50_000 + [False] + [True] * 50_000
