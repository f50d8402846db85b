import numpy as np
import pytest

from core.model.first_choice import complete, guess_note
from core.model.spec import Spec
from core.table.table import Table
from tests.helpers import table_of


def chosen(table):
    spec = complete(Spec(), table)
    return *spec.x, spec.y


@pytest.mark.parametrize(
    ("text", "x", "y"),
    [
        ("Column 1,TV,Radio,Sales\n1,9,3,2\n2,4,5,1\n3,7,1,8", "TV", "Sales"),
        ("id,name,height,weight\n17,A,170,60\n4,B,180,80\n9,C,160,55", "height", "weight"),
        ("StudentID,a,b\n1001,1,3\n1002,5,4\n1003,3,8", "a", "b"),
        ("v,Year\n3,2018\n4,2019\n8,2020", "Year", "v"),
        ("x,y,z\n1,3,7\n2,4,2\n3,8,5", "x", "y"),
        ("y,x\n3,1\n5,2\n4,3", "x", "y"),
        ("price,area,rooms\n3,50,1\n5,80,3\n4,60,2", "area", "price"),
        ("sales,day\n3,2021-01-01\n5,2021-01-02", "day", "sales"),
        ("a,b,place\n3,5,0101\n5,9,0412\n4,2,0230", "a", "b"),
        ("城市,薪资\n北京,15-25K\n上海,8-12K\n北京,9-14K\n上海,20-30K", "城市", "薪资"),
    ],
)
def test_the_first_choice_follows_the_cells(text, x, y):
    names, *rows = (line.split(",") for line in text.splitlines())
    assert chosen(Table.from_rows(names, rows)) == (x, y)


@pytest.mark.parametrize(
    ("names", "x", "y"),
    [
        ("wage educ exper tenure lwage expersq", "exper", "wage"),
        ("year age logwage wage", "age", "wage"),
        ("exp wks ed lwage id", "exp", "lwage"),
        ("Age MonthlyIncome TotalWorkingYears PercentSalaryHike", "TotalWorkingYears", None),
        ("work_year salary salary_in_usd remote_ratio", "work_year", "salary_in_usd"),
        ("hours annual_pay pay_grade salary_code zip", "hours", "annual_pay"),
        ("earnings faminc family_income education", "education", "earnings"),
        ("工号 月薪 年龄 工龄 部门代码", "工龄", "月薪"),
        ("平均工资 房租 工资增速 地区编码", "房租", "平均工资"),
        ("years pay_received pay_asked", "years", "pay_received"),
        ("工龄 实际薪资 期望薪资", "工龄", "实际薪资"),
        ("size rent region_code", "size", "rent"),
    ],
)
def test_pay_is_explained_and_a_code_never_is(names, x, y):
    random = np.random.default_rng(0)
    table = table_of(**{name: random.integers(5, 900, 30) for name in names.split()})
    assert chosen(table) == (x, y or "MonthlyIncome")


def test_a_guess_is_called_a_guess():
    table = table_of(wage=[3, 5, 4], age=[30, 50, 41])
    spec = complete(Spec(), table)
    assert guess_note(spec, table) == "As a first guess, y is “wage” and x is “age”."
    assert guess_note(spec, table, had_x=True, had_y=True) == ""
