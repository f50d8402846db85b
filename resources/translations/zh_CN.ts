<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN">
<context>
    <name></name>
    <message>
        <source>There is not enough memory for this.</source>
        <translation>内存不足，无法完成。</translation>
    </message>
    <message>
        <source>Cannot write {path}: {reason}.</source>
        <translation>无法写入 {path}：{reason}。</translation>
    </message>
    <message>
        <source>Corrected cells: {count}.</source>
        <translation>已更正的单元格：{count} 个。</translation>
    </message>
    <message>
        <source>Unticked rows, left out: {count}.</source>
        <translation>未勾选而不参与拟合的行：{count} 行。</translation>
    </message>
    <message>
        <source>--source reloads a project, and {name} is not one.</source>
        <translation>--source 用于重新读取项目的数据源，而 {name} 不是项目。</translation>
    </message>
    <message>
        <source>An interaction needs two different columns.</source>
        <translation>交互项需要两个不同的列。</translation>
    </message>
    <message>
        <source>--cluster goes with --errors clustered, and with no other kind.</source>
        <translation>--cluster 与 --errors clustered 配合使用，不能用于其他类型。</translation>
    </message>
    <message>
        <source>--lambda needs --penalty ridge or --penalty lasso.</source>
        <translation>--lambda 需要配合 --penalty ridge 或 --penalty lasso。</translation>
    </message>
    <message>
        <source>--{option} needs --loss {loss}.</source>
        <translation>--{option} 需要与 --loss {loss} 一起使用。</translation>
    </message>
    <message>
        <source>{name} holds numbers, so it has no groups. --kind can make it text.</source>
        <translation>{name} 是数值列，不能用来分组。可用 --kind 把它当作文本。</translation>
    </message>
    <message>
        <source>{name} is not an x. Add it with --x.</source>
        <translation>{name}不是 x。请用 --x 加入。</translation>
    </message>
    <message>
        <source>{name} holds text, so it has no degree.</source>
        <translation>{name}是文本列，没有次数。</translation>
    </message>
    <message>
        <source>{name} holds numbers, so it has no reference level. --kind can make it text.</source>
        <translation>{name}是数值列，没有参照组。可以用 --kind 把它改为文本。</translation>
    </message>
    <message>
        <source>A project&apos;s name must end in {suffix}.</source>
        <translation>项目文件名必须以 {suffix} 结尾。</translation>
    </message>
    <message>
        <source>There is no figure named {name}. The project&apos;s figures: {names}</source>
        <translation>没有名为{name}的图。项目中的图：{names}</translation>
    </message>
    <message>
        <source>An animation is saved as .gif, and a figure as .png, .svg or .pdf.</source>
        <translation>动画要保存为 .gif，图要保存为 .png、.svg 或 .pdf。</translation>
    </message>
    <message>
        <source>{used} of {count} rows in use</source>
        <translation>使用 {used} 行，共 {count} 行</translation>
    </message>
    <message>
        <source>The answers are hidden.</source>
        <translation>答案已隐藏。</translation>
    </message>
    <message>
        <source>batches</source>
        <translation>分批训练</translation>
    </message>
    <message>
        <source>decay</source>
        <translation>学习率衰减</translation>
    </message>
    <message>
        <source>Plain</source>
        <translation>梯度下降</translation>
    </message>
    <message>
        <source>Momentum β</source>
        <translation>动量 β</translation>
    </message>
    <message>
        <source>The share of the last step that carries over.</source>
        <translation>每一步沿用上一步速度的比例。</translation>
    </message>
    <message>
        <source>Momentum</source>
        <translation>动量法</translation>
    </message>
    <message>
        <source>Run {count} more</source>
        <translation>再训练 {count} 轮</translation>
    </message>
    <message>
        <source>Use α = {rate}</source>
        <translation>改用 α = {rate}</translation>
    </message>
    <message>
        <source>Use the suggested α</source>
        <translation>改用建议的 α</translation>
    </message>
    <message>
        <source>Use all rows</source>
        <translation>使用全部样本</translation>
    </message>
    <message>
        <source>Scale features</source>
        <translation>特征缩放</translation>
    </message>
    <message>
        <source>Decorrelate the terms</source>
        <translation>对各项去相关</translation>
    </message>
    <message>
        <source>The start needs {count} coefficients, one a term.</source>
        <translation>起点需要 {count} 个系数，每项一个。</translation>
    </message>
    <message>
        <source>The start is too far from the data to compute with.</source>
        <translation>起点离数据太远，无法计算。</translation>
    </message>
    <message>
        <source>decay {decay}</source>
        <translation>学习率衰减 {decay}</translation>
    </message>
    <message>
        <source>batch {size}</source>
        <translation>批量 {size}</translation>
    </message>
    <message>
        <source>unscaled</source>
        <translation>未缩放</translation>
    </message>
    <message>
        <source>decorrelated</source>
        <translation>已去相关</translation>
    </message>
    <message>
        <source>own start</source>
        <translation>自选起点</translation>
    </message>
    <message>
        <source>The lasso&apos;s step toward 0 is sized for plain descent, so with {optimizer} it would stop at the wrong place. Choose the plain optimiser, or ridge.</source>
        <translation>Lasso 向 0 收缩的步长是按普通梯度下降设计的，配合 {optimizer} 会停在错误的位置。请改用梯度下降，或改用岭回归。</translation>
    </message>
    <message>
        <source>The lasso moves each term&apos;s own coefficient toward 0, and decorrelating mixes the terms. Standardise them, or choose ridge.</source>
        <translation>Lasso 把每一项自己的系数推向 0，而去相关会把各项混合。请改用标准化，或选择岭回归。</translation>
    </message>
    <message>
        <source>Standardised</source>
        <translation>标准化</translation>
    </message>
    <message>
        <source>Decorrelated</source>
        <translation>去相关</translation>
    </message>
    <message>
        <source>Converged</source>
        <translation>已收敛</translation>
    </message>
    <message>
        <source>Not converged</source>
        <translation>未收敛</translation>
    </message>
    <message>
        <source>Diverged</source>
        <translation>已发散</translation>
    </message>
    <message>
        <source>Not converged after {done}.</source>
        <translation>训练 {done}后仍未收敛。</translation>
    </message>
    <message>
        <source>Converged at epoch {epoch}.</source>
        <translation>已收敛（第 {epoch} 轮）。</translation>
    </message>
    <message>
        <source>Not converged after {done}: {reason}</source>
        <translation>训练 {done}后仍未收敛：{reason}</translation>
    </message>
    <message>
        <source>Diverged: α = {rate} is too large, so the steps overshoot and the cost grows.</source>
        <translation>已发散：α = {rate} 过大，每一步都越过最小值点，损失越来越大。</translation>
    </message>
    <message>
        <source>Diverged: α = {rate} is too large for this data, which is stable only below {limit}. Each step overshoots the minimum.</source>
        <translation>已发散：α = {rate} 过大，每一步都越过最小值点。对这组数据，α 小于 {limit} 才稳定。</translation>
    </message>
    <message>
        <source>{verdict} Stopped at epoch {epoch}, before overflow.</source>
        <translation>{verdict}为避免溢出，已在第 {epoch} 轮停止。</translation>
    </message>
    <message>
        <source>Not converged after {done}: it needs about {count} more.</source>
        <translation>训练 {done}后仍未收敛，大约还需要 {count} 轮。</translation>
    </message>
    <message>
        <source>Not converged after {done}, and it would take {count} more.</source>
        <translation>训练 {done}后仍未收敛，还需要 {count} 轮。</translation>
    </message>
    <message>
        <source>α is far too small.</source>
        <translation>α 太小了。</translation>
    </message>
    <message>
        <source>α is so near the stable limit that the steps barely shrink.</source>
        <translation>α 太接近稳定上限，来回震荡几乎不衰减。</translation>
    </message>
    <message>
        <source>The terms are nearly collinear, so the cost is almost flat in one direction. The exact fit is not affected.</source>
        <translation>各项几乎共线，损失函数在某个方向上近乎平坦。精确解不受影响。</translation>
    </message>
    <message>
        <source>Unscaled, the cost is a long narrow valley, and a stable step only creeps along it.</source>
        <translation>不做特征缩放时，损失曲面是一条狭长的山谷；步长小到不发散，就只能沿谷底缓慢前进。</translation>
    </message>
    <message>
        <source>its cost is the minimum already, which several fits share.</source>
        <translation>损失已是最小值，有多个拟合结果同样达到它。</translation>
    </message>
    <message>
        <source>the cost is within 0.1% of its minimum. This loss has a corner there, so a step of fixed size keeps crossing it.</source>
        <translation>损失与最小值相差不到 0.1%。这个损失函数在最小值处有尖角，固定大小的步子会不断跨过它。</translation>
    </message>
    <message>
        <source>the cost has risen from {first} to {cost}.</source>
        <translation>损失从 {first} 升到了 {cost}。</translation>
    </message>
    <message>
        <source>it hovers around the minimum, because each batch pulls its own way. A smaller α narrows the hover, and all rows at once end it.</source>
        <translation>每一批的梯度方向都不同，所以在最小值点附近来回震荡。减小 α 可以减小波动，改用全部样本则可以消除波动。</translation>
    </message>
    <message>
        <source>it hovers around the minimum. A smaller α narrows the hover.</source>
        <translation>在最小值点附近来回震荡。减小 α 可以减小波动。</translation>
    </message>
    <message>
        <source>it leaps widely around the minimum. α is too large.</source>
        <translation>绕着最小值点大幅跳动，α 太大了。</translation>
    </message>
    <message>
        <source>the cost is still falling, at {cost} with a minimum of {minimum}.</source>
        <translation>损失还在下降，现在是 {cost}，最小值是 {minimum}。</translation>
    </message>
    <message>
        <source>the cost has stalled at about {cost}, with a minimum of {minimum}.</source>
        <translation>损失停在 {cost} 左右，而最小值是 {minimum}。</translation>
    </message>
    <message>
        <source>{name} is {value} in {count} of its rows, far from its other values. It may be a code for no answer.</source>
        <translation>{name}有 {count} 行的值为 {value}，与其他值相差很远，可能是表示缺失的代码。</translation>
    </message>
    <message>
        <source>Treat it as missing</source>
        <translation>视为缺失</translation>
    </message>
    <message>
        <source>{name} seems to spell one group in several ways, and each counts as a group of its own: {cells}.</source>
        <translation>{name}中同一组似乎有多种写法，目前各算一组：{cells}。</translation>
    </message>
    <message>
        <source>Merge them</source>
        <translation>合并</translation>
    </message>
    <message>
        <source>“NA” in {name} is taken as a group, such as North America, since the others are codes.</source>
        <translation>{name}的其他取值都是代码，因此“NA”也算作一组（如北美）。</translation>
    </message>
    <message>
        <source>A large share of the rows is left out ({count} of {total}), mostly for want of a value in {name}. The rest may not be typical. {reason}</source>
        <translation>有较多的行未参与拟合（{total} 行中的 {count} 行），主要因为{name}缺少数值，其余的行未必有代表性。{reason}</translation>
    </message>
    <message>
        <source>Untick those rows</source>
        <translation>取消勾选这些行</translation>
    </message>
    <message>
        <source>Fill each label down</source>
        <translation>向下填充标签</translation>
    </message>
    <message>
        <source>(not given)</source>
        <translation>（未填写）</translation>
    </message>
    <message>
        <source>Count them as a group</source>
        <translation>单独算作一组</translation>
    </message>
    <message>
        <source>Read the column as groups</source>
        <translation>将此列视为分组</translation>
    </message>
    <message>
        <source>{name} is in {currency}. Its cells in another currency ({count}), such as {cell}, are left out.</source>
        <translation>{name}的币种是 {currency}。有 {count} 个单元格是其他币种（如{cell}），未参与拟合。</translation>
    </message>
    <message>
        <source>Use {currency} instead</source>
        <translation>改用 {currency}</translation>
    </message>
    <message>
        <source>Cells of {name} that are pay for another period than the rest ({count}), such as {cell}, are left out.</source>
        <translation>{name}中有 {count} 个单元格的计薪周期与其余不同（如{cell}），未参与拟合。</translation>
    </message>
    <message>
        <source>Use those instead</source>
        <translation>改用这些单元格</translation>
    </message>
    <message>
        <source>{name} has {small} beside {large}, and each is read as it stands.</source>
        <translation>{name}中既有{small}又有{large}，目前都按字面读取。</translation>
    </message>
    <message>
        <source>Read it as {value}</source>
        <translation>改读为 {value}</translation>
    </message>
    <message>
        <source>The ranges in {name} are read as their midpoints: {cell} is {value}.</source>
        <translation>{name}中的区间按中点取值：{cell}取 {value}。</translation>
    </message>
    <message>
        <source>Use their lower ends</source>
        <translation>改取下限</translation>
    </message>
    <message>
        <source>{name} says that the rows are in different units ({cells}), and the fit mixes them.</source>
        <translation>{name}表明各行的单位不同（{cells}），而拟合把它们混在了一起。</translation>
    </message>
    <message>
        <source>Keep only {cell}</source>
        <translation>只保留{cell}</translation>
    </message>
    <message>
        <source>{name} has formulas that were never computed ({count}), so their rows are left out. Open the workbook in a spreadsheet, save it, and read it again.</source>
        <translation>{name}中有 {count} 个公式从未计算过，所在行未参与拟合。请用电子表格软件打开并保存该工作簿，再重新读取。</translation>
    </message>
    <message>
        <source>Read it again</source>
        <translation>重新读取</translation>
    </message>
    <message>
        <source>Rows that the workbook hides or filters out ({count}) are in use here.</source>
        <translation>工作簿中隐藏或被筛选掉的 {count} 行也参与了拟合。</translation>
    </message>
    <message>
        <source>Leave them out</source>
        <translation>排除这些行</translation>
    </message>
    <message>
        <source>Rows that may sum up others are in use ({count}), such as {cell} in {name}.</source>
        <translation>有 {count} 行可能是其他行的汇总，却参与了拟合，如{name}中的{cell}。</translation>
    </message>
    <message>
        <source>The file is read as {encoding} text, which is a guess. If its words look wrong, choose another encoding.</source>
        <translation>文件按 {encoding} 编码读取，这只是推测。如果出现乱码，请另选编码。</translation>
    </message>
    <message>
        <source>Choose the encoding…</source>
        <translation>选择编码…</translation>
    </message>
    <message>
        <source>Rows for which the join found no match, or only empty cells, in {file} ({count}): {keys}.</source>
        <translation>有 {count} 行在 {file} 中找不到匹配项，或只匹配到空单元格：{keys}。</translation>
    </message>
    <message>
        <source>Correct a misspelt key on either side, and reload.</source>
        <translation>请在任意一方更正写错的键，然后重新读取。</translation>
    </message>
    <message>
        <source>{name} reads two ways, with a decimal mark or a thousands mark: {cell} is taken as {value}.</source>
        <translation>{name}中的符号既可能是小数点，也可能是千位分隔符：{cell}目前读作 {value}。</translation>
    </message>
    <message>
        <source>The dates in {name} read two ways, and are taken as {order}.</source>
        <translation>{name}中的日期有两种读法，目前按“{order}”读取。</translation>
    </message>
    <message>
        <source>Read them as {order}</source>
        <translation>改按“{order}”读取</translation>
    </message>
    <message>
        <source>The numbers in {name} may be dates, as a spreadsheet counts them.</source>
        <translation>{name}中的数字可能是电子表格的日期序列值。</translation>
    </message>
    <message>
        <source>Read them as dates</source>
        <translation>按日期读取</translation>
    </message>
    <message>
        <source>{name} mixes percentages and fractions; 5% is read as 5.</source>
        <translation>{name}中混有百分数和小数；5% 读作 5。</translation>
    </message>
    <message>
        <source>Make the fractions percentages</source>
        <translation>把小数改为百分数</translation>
    </message>
    <message>
        <source>Figures in brackets in {name}, such as {cell}, are read as negative. They may only be marked as unreliable.</source>
        <translation>{name}中带括号的数（如{cell}）按负数读取，但括号也可能只表示该数不可靠。</translation>
    </message>
    <message>
        <source>Read them as positive</source>
        <translation>改按正数读取</translation>
    </message>
    <message>
        <source>{name} has quarters, such as {cell}, among its other dates, so the same time may count twice.</source>
        <translation>{name}的日期中混有季度（如{cell}），同一时段可能被重复计入。</translation>
    </message>
    <message>
        <source>Engineering</source>
        <translation>研发</translation>
    </message>
    <message>
        <source>Sales</source>
        <translation>销售</translation>
    </message>
    <message>
        <source>Support</source>
        <translation>客服</translation>
    </message>
    <message>
        <source>Male</source>
        <translation>男</translation>
    </message>
    <message>
        <source>Female</source>
        <translation>女</translation>
    </message>
    <message>
        <source>Part-time</source>
        <translation>兼职</translation>
    </message>
    <message>
        <source>Full-time</source>
        <translation>全职</translation>
    </message>
    <message>
        <source>Employee</source>
        <translation>工号</translation>
    </message>
    <message>
        <source>Sex</source>
        <translation>性别</translation>
    </message>
    <message>
        <source>Job</source>
        <translation>岗位</translation>
    </message>
    <message>
        <source>Hours</source>
        <translation>用工形式</translation>
    </message>
    <message>
        <source>Years</source>
        <translation>工龄</translation>
    </message>
    <message>
        <source>Salary</source>
        <translation>年薪</translation>
    </message>
    <message>
        <source>Beijing</source>
        <translation>北京</translation>
    </message>
    <message>
        <source>Shanghai</source>
        <translation>上海</translation>
    </message>
    <message>
        <source>Hangzhou</source>
        <translation>杭州</translation>
    </message>
    <message>
        <source>Shenzhen</source>
        <translation>深圳</translation>
    </message>
    <message>
        <source>Guangzhou</source>
        <translation>广州</translation>
    </message>
    <message>
        <source>City</source>
        <translation>城市</translation>
    </message>
    <message>
        <source>Programmer</source>
        <translation>程序员工资</translation>
    </message>
    <message>
        <source>Algorithm engineer</source>
        <translation>算法工程师工资</translation>
    </message>
    <message>
        <source>All four sets share one line and R². This is the only one that the line suits.</source>
        <translation>四组数据的回归直线和 R² 都相同，只有这一组真正适合用直线。</translation>
    </message>
    <message>
        <source>The same line and R², but this is a curve. Try degree 2 under More options.</source>
        <translation>直线和 R² 都相同，数据却是一条曲线。试试在“更多选项”中把多项式次数设为 2。</translation>
    </message>
    <message>
        <source>The same line and R², tilted by a single outlier. See the Diagnostics tab.</source>
        <translation>直线和 R² 相同，却被一个离群点带偏了。请看“诊断”页。</translation>
    </message>
    <message>
        <source>The same line and R², though one row alone decides the slope. Drag it and see.</source>
        <translation>直线和 R² 相同，斜率却由一个点决定。拖动它试试。</translation>
    </message>
    <message>
        <source>City salaries</source>
        <translation>城市工资</translation>
    </message>
    <message>
        <source>Monthly pay in 10,000 yuan. Click Train and watch the line rise to meet the points.</source>
        <translation>数据为月薪（万元）。点击“训练”，看直线如何一步步贴近各点。</translation>
    </message>
    <message>
        <source>The classic city lesson</source>
        <translation>经典例题：城市工资</translation>
    </message>
    <message>
        <source>Train runs 1 epoch. Then set Iterations to 5, 10, 100 and 10,000, clicking Continue each time: the line arrives quickly, then creeps along the valley.</source>
        <translation>点击“训练”只走 1 轮。再把迭代次数依次设为 5、10、100 和 10,000，每次点击“继续”：直线很快大致到位，之后沿谷底缓慢前进。</translation>
    </message>
    <message>
        <source>The same in yuan, which diverges</source>
        <translation>同一例题，单位改为元（会发散）</translation>
    </message>
    <message>
        <source>Only the units changed, yet α = 0.1 now explodes. Train, then try each remedy.</source>
        <translation>只是换了单位，α = 0.1 就发散了。先训练，再试试每种补救办法。</translation>
    </message>
    <message>
        <source>The table with a typo</source>
        <translation>带录入错误的表格</translation>
    </message>
    <message>
        <source>One slipped decimal point drops R² from 0.99 to 0.62. Find it under Diagnostics.</source>
        <translation>一个小数点错位，R² 就从 0.99 降到 0.62。请在“诊断”页中找出它。</translation>
    </message>
    <message>
        <source>The second lesson: 100 points</source>
        <translation>例题二：100 个点</translation>
    </message>
    <message>
        <source>Noisy data: J levels off near 699, because no line passes through every point.</source>
        <translation>数据带有噪声：没有直线能穿过所有点，所以 J 停在 699 附近。</translation>
    </message>
    <message>
        <source>A pay study</source>
        <translation>薪酬公平分析</translation>
    </message>
    <message>
        <source>Made-up staff: are women paid less for the same work? Filter Hours to full-time, add Sex and Job to the model, and follow the advice under Diagnostics.</source>
        <translation>虚构的员工数据：女性是否同工不同酬？先在“用工形式”中筛选全职，把“性别”和“岗位”加入模型，再按“诊断”中的建议操作。</translation>
    </message>
    <message>
        <source>Anscombe&apos;s quartet {number}</source>
        <translation>安斯库姆四重奏 {number}</translation>
    </message>
    <message>
        <source>Untitled</source>
        <translation>未命名</translation>
    </message>
    <message>
        <source>An animation has at most 1920 × 1200 pixels.</source>
        <translation>动画最大为 1920 × 1200 像素。</translation>
    </message>
    <message>
        <source>Fitted value</source>
        <translation>拟合值</translation>
    </message>
    <message>
        <source>Residual</source>
        <translation>残差</translation>
    </message>
    <message>
        <source>Effect of {x} on {y}, within each group</source>
        <translation>各组内{x}对{y}的效应</translation>
    </message>
    <message>
        <source>Median</source>
        <translation>中位数</translation>
    </message>
    <message>
        <source>Shortfall</source>
        <translation>补足所需</translation>
    </message>
    <message>
        <source>The effect of {x} is the same in every group, unless the model has its interaction with {name}.</source>
        <translation>除非模型含有{x}与{name}的交互项，否则它在各组中的效应相同。</translation>
    </message>
    <message>
        <source>Rows below</source>
        <translation>低于预测的行数</translation>
    </message>
    <message>
        <source>Shortfall is the total that the rows below their predictions fall short by.</source>
        <translation>“补足所需”是低于预测值的各行所差的总额。</translation>
    </message>
    <message>
        <source>The predictions are as if {choice}.</source>
        <translation>预测时假设 {choice}。</translation>
    </message>
    <message>
        <source>Held-out rows are not counted.</source>
        <translation>不含留出的样本。</translation>
    </message>
    <message>
        <source>{y} by {name}</source>
        <translation>按{name}分组的{y}</translation>
    </message>
    <message>
        <source>Term</source>
        <translation>项</translation>
    </message>
    <message>
        <source>Notes</source>
        <translation>笔记</translation>
    </message>
    <message>
        <source>Coefficients</source>
        <translation>系数</translation>
    </message>
    <message>
        <source>The figure is past the limit of 100 million pixels. Lower its size or DPI.</source>
        <translation>图形超过了 1 亿像素的上限，请减小尺寸或 DPI。</translation>
    </message>
    <message>
        <source>No Chinese font is installed, so the export would show boxes. Install one, such as Noto Sans CJK (fonts-noto-cjk), and export again.</source>
        <translation>系统中没有中文字体，导出后文字会变成方框。请安装一种（如 Noto Sans CJK，即 fonts-noto-cjk）后再导出。</translation>
    </message>
    <message>
        <source>No installed font has the character {character} in {text}, so the export would show a box. Install a font for it, such as a Noto font, or change that text.</source>
        <translation>已安装的字体都不含{text}中的字符 {character}，导出后会显示为方框。请安装相应的字体（如 Noto 系列），或修改这段文字。</translation>
    </message>
    <message>
        <source>Paper, two columns</source>
        <translation>论文，通栏</translation>
    </message>
    <message>
        <source>Paper, one column</source>
        <translation>论文，单栏</translation>
    </message>
    <message>
        <source>Slide, 16:9</source>
        <translation>幻灯片（16:9）</translation>
    </message>
    <message>
        <source>Greyscale</source>
        <translation>灰度</translation>
    </message>
    <message>
        <source>Small, for a chat</source>
        <translation>小图，适合聊天发送</translation>
    </message>
    <message>
        <source>Medium, 4:3</source>
        <translation>中图，4:3</translation>
    </message>
    <message>
        <source>Export figure…</source>
        <translation>导出图形…</translation>
    </message>
    <message>
        <source>figure</source>
        <translation>图形</translation>
    </message>
    <message>
        <source>Export report…</source>
        <translation>导出报告…</translation>
    </message>
    <message>
        <source>report</source>
        <translation>报告</translation>
    </message>
    <message>
        <source>Export animation…</source>
        <translation>导出动画…</translation>
    </message>
    <message>
        <source>descent</source>
        <translation>梯度下降</translation>
    </message>
    <message>
        <source>Export Python script…</source>
        <translation>导出 Python 脚本…</translation>
    </message>
    <message>
        <source>Export history…</source>
        <translation>导出迭代历史…</translation>
    </message>
    <message>
        <source>history</source>
        <translation>迭代历史</translation>
    </message>
    <message>
        <source>Export table with fitted values…</source>
        <translation>导出带拟合值的表格…</translation>
    </message>
    <message>
        <source>fitted</source>
        <translation>拟合值</translation>
    </message>
    <message>
        <source>{path} is the file being read. Choose another name.</source>
        <translation>{path} 正是要读取的文件，请另选文件名。</translation>
    </message>
    <message>
        <source>{name} must end in {suffixes} or {last}.</source>
        <translation>{name} 的扩展名必须是 {suffixes} 或 {last}。</translation>
    </message>
    <message>
        <source>This export is of the exact fit, and the project hides the answers.</source>
        <translation>这项导出含有最小二乘解，而本项目隐藏了答案。</translation>
    </message>
    <message>
        <source>A model of {y}, with: {terms}.</source>
        <translation>{y} 的模型，包含：{terms}。</translation>
    </message>
    <message>
        <source>The answers are hidden, so this report leaves them out.</source>
        <translation>答案已隐藏，本报告不含答案。</translation>
    </message>
    <message>
        <source>Doubt: {text}</source>
        <translation>存疑：{text}</translation>
    </message>
    <message>
        <source>Effects</source>
        <translation>效应</translation>
    </message>
    <message>
        <source>Data</source>
        <translation>数据</translation>
    </message>
    <message>
        <source>Gradient descent</source>
        <translation>梯度下降</translation>
    </message>
    <message>
        <source>Statistics</source>
        <translation>统计</translation>
    </message>
    <message>
        <source>The equation with every digit</source>
        <translation>保留全部位数的方程</translation>
    </message>
    <message>
        <source>This model</source>
        <translation>本模型</translation>
    </message>
    <message>
        <source>Diagnostics</source>
        <translation>诊断</translation>
    </message>
    <message>
        <source>Learning rate α</source>
        <translation>学习率 α</translation>
    </message>
    <message>
        <source>Iterations</source>
        <translation>迭代次数</translation>
    </message>
    <message>
        <source>No</source>
        <translation>否</translation>
    </message>
    <message>
        <source>Optimiser</source>
        <translation>优化器</translation>
    </message>
    <message>
        <source>Batch size</source>
        <translation>批量大小</translation>
    </message>
    <message>
        <source>All rows</source>
        <translation>全部样本</translation>
    </message>
    <message>
        <source>Seed</source>
        <translation>随机种子</translation>
    </message>
    <message>
        <source>Decay</source>
        <translation>学习率衰减</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>起点</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>设置</translation>
    </message>
    <message>
        <source>The figures here are of the {count} rows that the fit sees; the rest are held out.</source>
        <translation>以下统计只含参与拟合的 {count} 个样本，其余各样本留作验证。</translation>
    </message>
    <message>
        <source>Lowest</source>
        <translation>最小值</translation>
    </message>
    <message>
        <source>Mean</source>
        <translation>均值</translation>
    </message>
    <message>
        <source>Highest</source>
        <translation>最大值</translation>
    </message>
    <message>
        <source>SD</source>
        <translation>标准差</translation>
    </message>
    <message>
        <source>{group} (reference)</source>
        <translation>{group}（参照组）</translation>
    </message>
    <message>
        <source>Row count</source>
        <translation>行数</translation>
    </message>
    <message>
        <source>Total weight</source>
        <translation>权重合计</translation>
    </message>
    <message>
        <source>Mean of {name}</source>
        <translation>{name}的均值</translation>
    </message>
    <message>
        <source>Groups of {name}</source>
        <translation>按{name}分组</translation>
    </message>
    <message>
        <source>Unticked</source>
        <translation>未勾选</translation>
    </message>
    <message>
        <source>Left out by the filter</source>
        <translation>被筛选条件排除</translation>
    </message>
    <message>
        <source>No usable value in {name}</source>
        <translation>{name}没有可用的值</translation>
    </message>
    <message>
        <source>A weight of 0</source>
        <translation>权重为 0</translation>
    </message>
    <message>
        <source>Held out, of a group that the fit never saw</source>
        <translation>属于验证集，但训练集中没有它所在的组</translation>
    </message>
    <message>
        <source>Rows left out</source>
        <translation>未参与拟合的行</translation>
    </message>
    <message>
        <source>Reason</source>
        <translation>原因</translation>
    </message>
    <message>
        <source>The first {shown} of {count} rows.</source>
        <translation>仅列出前 {shown} 行，共 {count} 行。</translation>
    </message>
    <message>
        <source>Which rows</source>
        <translation>未使用的行明细</translation>
    </message>
    <message>
        <source>Row</source>
        <translation>行</translation>
    </message>
    <message>
        <source>Gradient descent, as SlopeLab ran it. It needs only NumPy.</source>
        <translation>重现 SlopeLab 中的这次梯度下降。只需要 NumPy。</translation>
    </message>
    <message>
        <source>Again and again: find which way is uphill, and step the other way.</source>
        <translation>反复做同一件事：找出上坡的方向，再朝反方向走一步。</translation>
    </message>
    <message>
        <source>Shuffle the rows, and take a step for each batch of them.</source>
        <translation>打乱各样本的顺序，每取一批就更新一次。</translation>
    </message>
    <message>
        <source>The lasso then moves each penalised coefficient toward 0, and stops it there.</source>
        <translation>Lasso 再把受惩罚的系数向 0 收缩，到 0 为止。</translation>
    </message>
    <message>
        <source>J, which descent makes small. X @ theta is the prediction for each row.</source>
        <translation>损失 J，下降的目的就是让它变小。X @ theta 是每一行的预测值。</translation>
    </message>
    <message>
        <source>P @ theta gives the coefficients that the penalty is on.</source>
        <translation>P @ theta 给出正则项所作用的系数。</translation>
    </message>
    <message>
        <source>Gram–Schmidt: from each term, take what the earlier ones explain of it.</source>
        <translation>Gram–Schmidt 正交化：从每一项中减去前面各项能解释的部分。</translation>
    </message>
    <message>
        <source>How fast the cost rises as each coefficient grows.</source>
        <translation>每个系数增大时，损失上升得有多快。</translation>
    </message>
    <message>
        <source>X has a column for each term of the model.</source>
        <translation>模型的每一项是 X 的一列。</translation>
    </message>
    <message>
        <source>The fit never sees the last rows.</source>
        <translation>最后这些行留作验证，不参与拟合。</translation>
    </message>
    <message>
        <source>how much each row counts</source>
        <translation>每一行的样本权重</translation>
    </message>
    <message>
        <source>Terms of equal spread make a rounder bowl, which is quicker to descend.</source>
        <translation>各项的尺度一致时，损失曲面更接近圆碗，下降得更快。</translation>
    </message>
    <message>
        <source>This term is constant.</source>
        <translation>这一项是常数。</translation>
    </message>
    <message>
        <source>From the scaled terms back to the table&apos;s units.</source>
        <translation>把缩放后的权重换算回表格的单位。</translation>
    </message>
    <message>
        <source>Not every console can show every character.</source>
        <translation>有的终端无法显示某些字符。</translation>
    </message>
    <message>
        <source>The minimum, found by algebra and not by descent.</source>
        <translation>不用梯度下降，直接解方程求出最小值点。</translation>
    </message>
    <message>
        <source>No formula gives this minimum. These are the values that SlopeLab found.</source>
        <translation>这个最小值点没有解析解。下面是 SlopeLab 求得的值。</translation>
    </message>
    <message>
        <source>Ridge is least squares with a made-up row for each penalised coefficient.</source>
        <translation>岭回归相当于为每个受惩罚的系数添一行虚拟数据，再做最小二乘。</translation>
    </message>
    <message>
        <source>Columns of equal length keep the solver accurate.</source>
        <translation>把各列化为等长，求解更精确。</translation>
    </message>
    <message>
        <source>These terms are too alike for 16 digits, so it works with 120.</source>
        <translation>这些项彼此太相似，16 位有效数字不够，所以改用 120 位。</translation>
    </message>
    <message>
        <source>The rows in use. Groups are numbered, and dates are days since 1970.</source>
        <translation>用到的各行。分组用编号表示，日期是自 1970 年起的天数。</translation>
    </message>
    <message>
        <source>Tick at least one plot.</source>
        <translation>请至少勾选一幅图。</translation>
    </message>
    <message>
        <source>The figure is too small for its text. Make it larger.</source>
        <translation>图形太小，容不下文字，请加大尺寸。</translation>
    </message>
    <message>
        <source>{axis} is logarithmic, so its range must be above 0.</source>
        <translation>{axis}是对数轴，范围必须大于 0。</translation>
    </message>
    <message>
        <source>The range of {axis} must go from lower to higher.</source>
        <translation>{axis}的下限必须小于上限。</translation>
    </message>
    <message>
        <source>it is read-only or not an ordinary file</source>
        <translation>它是只读的，或不是普通文件</translation>
    </message>
    <message>
        <source>another program, such as Excel, may have it open. Close it there, or choose another name</source>
        <translation>它可能已在 Excel 等其他程序中打开。请先在那里关闭它，或换一个文件名</translation>
    </message>
    <message>
        <source>Cannot read {path}: {reason}.</source>
        <translation>无法读取 {path}：{reason}。</translation>
    </message>
    <message>
        <source>1 epoch</source>
        <translation>1 轮</translation>
    </message>
    <message>
        <source>{count} epochs</source>
        <translation>{count} 轮</translation>
    </message>
    <message>
        <source>Decimal commas in {names}.</source>
        <translation>{names}以逗号作小数点。</translation>
    </message>
    <message>
        <source>{name} mixes decimal points and commas.</source>
        <translation>{name}中混用了小数点和小数逗号。</translation>
    </message>
    <message>
        <source>Flags beside the numbers in {names} are passed over.</source>
        <translation>已忽略{names}中数字旁的标记。</translation>
    </message>
    <message>
        <source>{name} has two-digit years, taken as 1950 to 2049: {cell} is {date}.</source>
        <translation>{name}的年份只有两位，按 1950 至 2049 年读取：{cell}即 {date}。</translation>
    </message>
    <message>
        <source>The numbers in {names} are read as dates.</source>
        <translation>{names}中的数字按日期读取。</translation>
    </message>
    <message>
        <source>This is not a text file or a workbook, so there is no table to read.</source>
        <translation>这个文件既不是文本也不是工作簿，读不出表格。</translation>
    </message>
    <message>
        <source>The file is not {encoding} text. Choose another encoding.</source>
        <translation>该文件不是 {encoding} 编码的文本，请另选编码。</translation>
    </message>
    <message>
        <source>The text does not split into rows: a line is too long or a quote is never closed.</source>
        <translation>无法把文本分成行：某一行过长，或引号没有闭合。</translation>
    </message>
    <message>
        <source>A quote opens in row {row} and is not closed there.</source>
        <translation>第 {row} 行的引号没有在该行闭合。</translation>
    </message>
    <message>
        <source>This is an Excel 2003 XML file. Open it in a spreadsheet, and save it as xlsx.</source>
        <translation>这是 Excel 2003 XML 文件。请用电子表格软件打开，另存为 xlsx。</translation>
    </message>
    <message>
        <source>This file is a web page (HTML), whatever its name. Open it in a spreadsheet and save it as xlsx or CSV, or copy its table from a browser and paste it here.</source>
        <translation>这个文件实际上是网页（HTML）。请用电子表格软件打开并另存为 xlsx 或 CSV，或从浏览器复制表格后粘贴到这里。</translation>
    </message>
    <message>
        <source>This is a data file of {program}. Export it from there as CSV, xlsx or Stata.</source>
        <translation>这是 {program} 的数据文件。请在该软件中导出为 CSV、xlsx 或 Stata 格式。</translation>
    </message>
    <message>
        <source>This is a PDF file. Copy its table, and paste it here.</source>
        <translation>这是 PDF 文件。请复制其中的表格，再粘贴到这里。</translation>
    </message>
    <message>
        <source>The file is empty: it has no rows of data.</source>
        <translation>文件是空的，没有数据行。</translation>
    </message>
    <message>
        <source>Row {row} is empty, so it cannot be the header.</source>
        <translation>第 {row} 行是空行，不能作为表头。</translation>
    </message>
    <message>
        <source>Another table starts at line {row}; it is left out.</source>
        <translation>第 {row} 行起是另一张表，不参与拟合。</translation>
    </message>
    <message>
        <source>Left out because they have too many or too few cells, which may have shifted: line {rows}.</source>
        <translation>文件第 {rows} 行的单元格过多或过少，可能错位，不参与拟合。</translation>
    </message>
    <message>
        <source>Left out as a total or average: line {rows}.</source>
        <translation>文件第 {rows} 行是合计或平均值，不参与拟合。</translation>
    </message>
    <message>
        <source>Left out as hidden in the workbook: line {rows}.</source>
        <translation>第 {rows} 行在工作簿中被隐藏，已排除。</translation>
    </message>
    <message>
        <source>The header in row {row} has {names} names, but the rows have {cells} cells, so the names could belong to the wrong columns. Set the header row to {row} to give them from the left, or to 0 to do without them.</source>
        <translation>第 {row} 行的表头有 {names} 个列名，而数据行有 {cells} 个单元格，列名可能对不上。把表头行设为 {row} 可从左依次对应，设为 0 则不用表头。</translation>
    </message>
    <message>
        <source>Sheet {name} of {count}.</source>
        <translation>工作表{name}（共 {count} 张）。</translation>
    </message>
    <message>
        <source>No header: the columns are numbered.</source>
        <translation>没有表头，各列按顺序编号。</translation>
    </message>
    <message>
        <source>Column names from line {row}.</source>
        <translation>列名取自第 {row} 行。</translation>
    </message>
    <message>
        <source>Skipped above the table: line {rows}.</source>
        <translation>已跳过表格上方的第 {rows} 行。</translation>
    </message>
    <message>
        <source>Skipped as units: line {rows}.</source>
        <translation>已跳过单位行：第 {rows} 行。</translation>
    </message>
    <message>
        <source>Skipped as footnotes: line {rows}.</source>
        <translation>已跳过脚注：第 {rows} 行。</translation>
    </message>
    <message>
        <source>Blank lines skipped: {count}.</source>
        <translation>已跳过 {count} 个空行。</translation>
    </message>
    <message>
        <source>Fewer cells than the others: line {rows}.</source>
        <translation>第 {rows} 行的单元格比其他行少。</translation>
    </message>
    <message>
        <source>A quoted cell spans several lines, from line {rows}.</source>
        <translation>第 {rows} 行起有带引号的单元格跨越多行。</translation>
    </message>
    <message>
        <source>Read as {encoding} text.</source>
        <translation>按 {encoding} 编码读取。</translation>
    </message>
    <message>
        <source>The {kind} file is damaged.</source>
        <translation>{kind} 文件已损坏。</translation>
    </message>
    <message>
        <source>Left out because they hold lists or raw bytes: {names}.</source>
        <translation>以下列存放的是列表或二进制数据，未读入：{names}。</translation>
    </message>
    <message>
        <source>The workbook has a password. Save a copy without one.</source>
        <translation>工作簿设有密码，请另存一份不带密码的副本。</translation>
    </message>
    <message>
        <source>The workbook is damaged ({reason}).</source>
        <translation>工作簿已损坏（{reason}）。</translation>
    </message>
    <message>
        <source>Left out as far from the table: cell {cells}.</source>
        <translation>单元格 {cells} 远离表格，未读入。</translation>
    </message>
    <message>
        <source>Formulas that were never computed: {count}.</source>
        <translation>有 {count} 个公式从未计算过。</translation>
    </message>
    <message>
        <source>This is a compressed archive. Unpack it, and open the table inside.</source>
        <translation>这是压缩包。请先解压，再打开其中的表格。</translation>
    </message>
    <message>
        <source>There is no sheet {name}. The sheets are: {names}.</source>
        <translation>没有名为{name}的工作表。现有的工作表：{names}。</translation>
    </message>
    <message>
        <source>Sheet {name} has few cells, but they reach as far as {cell}. Delete the stray ones, or save the workbook as xlsx.</source>
        <translation>工作表{name}的单元格不多，却一直延伸到 {cell}。请删除零散的单元格，或将工作簿另存为 xlsx。</translation>
    </message>
    <message>
        <source>The sheet is past the limit of 100 million cells.</source>
        <translation>工作表超过了 1 亿个单元格的上限。</translation>
    </message>
    <message>
        <source>Exact fit</source>
        <translation>最小二乘解</translation>
    </message>
    <message>
        <source>Exact minimum</source>
        <translation>精确解</translation>
    </message>
    <message>
        <source>{name} is determined by {others}, so their effects cannot be told apart. Leave one of them out, or choose ridge.</source>
        <translation>{name}由{others}决定，所以无法区分它们的效应。请去掉其中一个，或选择岭回归。</translation>
    </message>
    <message>
        <source>{name} has too few different values for this degree. Choose a lower degree.</source>
        <translation>{name}的不同取值太少，不足以拟合这个次数。请降低次数。</translation>
    </message>
    <message>
        <source>No row in use has {group} with {other}, so {name} cannot be fitted. Leave this interaction out, or merge some groups.</source>
        <translation>使用的行中没有同时满足{group}和{other}的，所以无法拟合{name}。请去掉这个交互项，或合并一些组。</translation>
    </message>
    <message>
        <source>{other} is the same in every row with {group}, so that group has no slope of its own. Leave the interaction {name} out.</source>
        <translation>在{group}的各行中{other}都相同，所以该组没有自己的斜率。请去掉交互项{name}。</translation>
    </message>
    <message>
        <source>The rows cannot tell the effect of {name} from the other terms. Leave this interaction out.</source>
        <translation>这些行无法把{name}的效应与其他项区分开。请去掉这个交互项。</translation>
    </message>
    <message>
        <source>{name} is too large or too small to compute with: each term must stay between 1e-100 and 1e100. Change its units.</source>
        <translation>{name}过大或过小，无法计算：每一项须在 1e-100 到 1e100 之间。请换用其他单位。</translation>
    </message>
    <message>
        <source>{name} holds text such as {cell}, with {count} different values in {rows} rows. These are names, not groups: a text column can be x only if its values repeat, and number 50 at most.</source>
        <translation>{name}是文本（如{cell}），{rows} 行中有 {count} 个不同取值。这是名称而非分组：文本列只有取值重复且不超过 50 种时才能作 x。</translation>
    </message>
    <message>
        <source>The reference {level} is in no row in use. The values of {name} are: {levels}.</source>
        <translation>参与拟合的行里没有参照组{level}。{name}的取值有：{levels}。</translation>
    </message>
    <message>
        <source>{name} is the same in every row in use, so it has no slope. x must vary.</source>
        <translation>{name}在所用各行中都相同，求不出斜率。x 必须有不同的取值。</translation>
    </message>
    <message>
        <source>As a first guess, x is {x}.</source>
        <translation>x 暂选为{x}，这只是初步推测。</translation>
    </message>
    <message>
        <source>As a first guess, y is {y}.</source>
        <translation>y 暂选为{y}，这只是初步推测。</translation>
    </message>
    <message>
        <source>As a first guess, y is {y} and x is {x}.</source>
        <translation>y 暂选为{y}，x 暂选为{x}，这只是初步推测。</translation>
    </message>
    <message>
        <source>Squared error</source>
        <translation>平方误差</translation>
    </message>
    <message>
        <source>The squared error fits the mean: twice the miss costs four times as much.</source>
        <translation>平方误差拟合的是均值：误差加倍，损失变为四倍。</translation>
    </message>
    <message>
        <source>No penalty</source>
        <translation>无</translation>
    </message>
    <message>
        <source>Ridge</source>
        <translation>岭回归</translation>
    </message>
    <message>
        <source>Lasso</source>
        <translation>Lasso</translation>
    </message>
    <message>
        <source>It is unticked.</source>
        <translation>该行未勾选。</translation>
    </message>
    <message>
        <source>The filter leaves it out.</source>
        <translation>被筛选条件排除。</translation>
    </message>
    <message>
        <source>Its weight is 0.</source>
        <translation>它的权重为 0。</translation>
    </message>
    <message>
        <source>Rows without a usable value, left out: {count} (table row {rows}). {reason}</source>
        <translation>有 {count} 行缺少可用的值，不参与拟合（表格第 {rows} 行）。{reason}</translation>
    </message>
    <message>
        <source>Line</source>
        <translation>直线</translation>
    </message>
    <message>
        <source>Parabola</source>
        <translation>抛物线</translation>
    </message>
    <message>
        <source>Wave</source>
        <translation>波浪线</translation>
    </message>
    <message>
        <source>There cannot be more outliers than rows.</source>
        <translation>离群点不能多于行数。</translation>
    </message>
    <message>
        <source>Training</source>
        <translation>训练集</translation>
    </message>
    <message>
        <source>Held out</source>
        <translation>验证集</translation>
    </message>
    <message>
        <source>Minimum</source>
        <translation>最小值点</translation>
    </message>
    <message>
        <source>Runs</source>
        <translation>记录</translation>
    </message>
    <message>
        <source>Held-out rows</source>
        <translation>验证集样本</translation>
    </message>
    <message>
        <source>Current point</source>
        <translation>当前位置</translation>
    </message>
    <message>
        <source>Epoch</source>
        <translation>轮数</translation>
    </message>
    <message>
        <source>Cost J</source>
        <translation>损失 J</translation>
    </message>
    <message>
        <source>Train to draw the curve.</source>
        <translation>训练后显示损失曲线</translation>
    </message>
    <message>
        <source>Out of date</source>
        <translation>已过时</translation>
    </message>
    <message>
        <source>Much the same from here; converged at {epoch} →</source>
        <translation>此后基本不变；第 {epoch} 轮收敛 →</translation>
    </message>
    <message>
        <source>Much the same up to epoch {epoch}</source>
        <translation>此后到第 {epoch} 轮基本不变</translation>
    </message>
    <message>
        <source>Epoch {epoch}</source>
        <translation>第 {epoch} 轮</translation>
    </message>
    <message>
        <source>converged at {epoch}</source>
        <translation>第 {epoch} 轮收敛</translation>
    </message>
    <message>
        <source>minimum {cost}</source>
        <translation>最小值 {cost}</translation>
    </message>
    <message>
        <source>Log J</source>
        <translation>对数纵轴</translation>
    </message>
    <message>
        <source>On a log axis, steady progress is a straight line.</source>
        <translation>损失按固定比例下降时，在对数纵轴上是一条直线。</translation>
    </message>
    <message>
        <source>Log epoch</source>
        <translation>对数横轴</translation>
    </message>
    <message>
        <source>Spread out the early epochs.</source>
        <translation>拉开最初几轮，便于看清。</translation>
    </message>
    <message>
        <source>All epochs</source>
        <translation>全部轮次</translation>
    </message>
    <message>
        <source>Show the whole run, and not only the part where J changes.</source>
        <translation>显示整个训练过程，而不只是 J 有变化的那一段。</translation>
    </message>
    <message>
        <source>Cost</source>
        <translation>损失曲线</translation>
    </message>
    <message>
        <source>Normal quantile</source>
        <translation>正态分位数</translation>
    </message>
    <message>
        <source>Standardized residual</source>
        <translation>标准化残差</translation>
    </message>
    <message>
        <source>Leverage</source>
        <translation>杠杆值</translation>
    </message>
    <message>
        <source>Cook&apos;s distance</source>
        <translation>库克距离</translation>
    </message>
    <message>
        <source>This plot is of the exact fit, and the answers are hidden.</source>
        <translation>这张图画的是最小二乘解，而答案已隐藏。</translation>
    </message>
    <message>
        <source>Guide line</source>
        <translation>参考线</translation>
    </message>
    <message>
        <source>Residuals</source>
        <translation>残差</translation>
    </message>
    <message>
        <source>Normal Q-Q</source>
        <translation>正态 Q-Q 图</translation>
    </message>
    <message>
        <source>Influence</source>
        <translation>影响</translation>
    </message>
    <message>
        <source>Fitted {name}</source>
        <translation>{name}的拟合值</translation>
    </message>
    <message>
        <source>No line where a formula has no value for some rows</source>
        <translation>公式对某些行没有值之处不画线</translation>
    </message>
    <message>
        <source>Points adjusted for other x&apos;s</source>
        <translation>各点已按其他 x 调整</translation>
    </message>
    <message>
        <source>Lines averaged over other x&apos;s</source>
        <translation>各线是对其他 x 的平均</translation>
    </message>
    <message>
        <source>Prediction, not adjusted</source>
        <translation>预测值（未调整）</translation>
    </message>
    <message>
        <source>{line} (out of view)</source>
        <translation>{line}（在视野之外）</translation>
    </message>
    <message>
        <source>Other runs</source>
        <translation>其他训练</translation>
    </message>
    <message>
        <source>True curve</source>
        <translation>真实曲线</translation>
    </message>
    <message>
        <source>Trail</source>
        <translation>轨迹</translation>
    </message>
    <message>
        <source>Confidence band</source>
        <translation>置信带</translation>
    </message>
    <message>
        <source>Prediction band</source>
        <translation>预测带</translation>
    </message>
    <message>
        <source>Predictions</source>
        <translation>预测值</translation>
    </message>
    <message>
        <source>Handles</source>
        <translation>拖动手柄</translation>
    </message>
    <message>
        <source>Preview</source>
        <translation>预览</translation>
    </message>
    <message>
        <source>{level}% prediction band</source>
        <translation>{level}% 预测带</translation>
    </message>
    <message>
        <source>{level}% confidence band</source>
        <translation>{level}% 置信带</translation>
    </message>
    <message>
        <source>{name} has other axes</source>
        <translation>{name} 的坐标轴不同</translation>
    </message>
    <message>
        <source>Prediction</source>
        <translation>预测值</translation>
    </message>
    <message>
        <source>By hand</source>
        <translation>手动拟合</translation>
    </message>
    <message>
        <source>Drag the line to make the squares as small as you can, then train from there.</source>
        <translation>拖动直线，让正方形的总面积尽量小，再从这里开始训练。</translation>
    </message>
    <message>
        <source>Draw the curve that the data were made from.</source>
        <translation>画出生成这些数据所用的曲线。</translation>
    </message>
    <message>
        <source>Draw the kept models&apos; lines too.</source>
        <translation>同时画出保留模型的线。</translation>
    </message>
    <message>
        <source>Show each row&apos;s error: its vertical distance from the line.</source>
        <translation>显示每一行的误差，即它到直线的竖直距离。</translation>
    </message>
    <message>
        <source>Bands</source>
        <translation>置信带</translation>
    </message>
    <message>
        <source>Show where the true line (dark) and a new row (light) are likely to be. The level is under Statistics.</source>
        <translation>显示真实直线（深色）和新观测（浅色）可能所在的范围。置信水平在“统计”页设置。</translation>
    </message>
    <message>
        <source>Edit points</source>
        <translation>编辑数据点</translation>
    </message>
    <message>
        <source>Change the table here: drag a point, double-click to add one, or press Delete.</source>
        <translation>直接在图上改表格：拖动数据点，双击添加，或按 Delete 删除。</translation>
    </message>
    <message>
        <source>Leave faint lines at earlier epochs.</source>
        <translation>用浅色保留之前几轮的直线。</translation>
    </message>
    <message>
        <source>From 0</source>
        <translation>从 0 起</translation>
    </message>
    <message>
        <source>Extend the y axis to 0, where the line starts.</source>
        <translation>把 y 轴延伸到 0，即直线的起点。</translation>
    </message>
    <message>
        <source>Axes in logs</source>
        <translation>坐标轴用对数值</translation>
    </message>
    <message>
        <source>Label an axis with the logarithms that are fitted, and not with the amounts.</source>
        <translation>坐标轴标注拟合所用的对数值，而不是原始金额。</translation>
    </message>
    <message>
        <source>Fitted values</source>
        <translation>拟合值</translation>
    </message>
    <message>
        <source>What to plot y against. The line is the mean prediction over the other x&apos;s.</source>
        <translation>选择横轴。线是对其他 x 取平均的预测值。</translation>
    </message>
    <message>
        <source>Against: {name}</source>
        <translation>横轴：{name}</translation>
    </message>
    <message>
        <source>No groups</source>
        <translation>不分组</translation>
    </message>
    <message>
        <source>The column whose groups each get a colour and a line.</source>
        <translation>按这一列分组，每组一种颜色、一条线。</translation>
    </message>
    <message>
        <source>Colour: {name}</source>
        <translation>分组：{name}</translation>
    </message>
    <message>
        <source>Fit</source>
        <translation>拟合</translation>
    </message>
    <message>
        <source>Bowl</source>
        <translation>损失曲面</translation>
    </message>
    <message>
        <source>Axes</source>
        <translation>坐标轴</translation>
    </message>
    <message>
        <source>′ marks a coefficient of the scaled terms</source>
        <translation>′ 表示缩放后各项的系数</translation>
    </message>
    <message>
        <source>The run is out of view.</source>
        <translation>当前点在视野之外。</translation>
    </message>
    <message>
        <source>A surface needs two coefficients. Add the intercept or another x.</source>
        <translation>曲面需要两个系数。请加上截距或再选一个 x。</translation>
    </message>
    <message>
        <source>Drawn from a sample of {count} rows</source>
        <translation>根据抽样的 {count} 行绘制</translation>
    </message>
    <message>
        <source>{name} (scaled)</source>
        <translation>{name}（缩放后）</translation>
    </message>
    <message>
        <source>Slice through the dot</source>
        <translation>过当前点的切面</translation>
    </message>
    <message>
        <source>{name}, of decorrelated terms</source>
        <translation>{name}（各项已去相关）</translation>
    </message>
    <message>
        <source>{name}, with x scaled</source>
        <translation>{name}（x 已缩放）</translation>
    </message>
    <message>
        <source>The two coefficients to show. The others stay where descent has them.</source>
        <translation>要显示的两个系数。其余系数保持在下降当前所到的位置。</translation>
    </message>
    <message>
        <source>Across</source>
        <translation>横轴</translation>
    </message>
    <message>
        <source>Up</source>
        <translation>纵轴</translation>
    </message>
    <message>
        <source>Contours</source>
        <translation>损失等高线</translation>
    </message>
    <message>
        <source>Values of J</source>
        <translation>J 的数值</translation>
    </message>
    <message>
        <source>Path</source>
        <translation>下降路径</translation>
    </message>
    <message>
        <source>Gradient</source>
        <translation>梯度</translation>
    </message>
    <message>
        <source>Names</source>
        <translation>名称标注</translation>
    </message>
    <message>
        <source>Others at their best</source>
        <translation>其他系数取最优值</translation>
    </message>
    <message>
        <source>Profile</source>
        <translation>剖面</translation>
    </message>
    <message>
        <source>Click to start here</source>
        <translation>单击以此为起点</translation>
    </message>
    <message>
        <source>The coefficient to vary. The others stay where descent has them.</source>
        <translation>选择要变动的系数，其他系数保持在梯度下降的当前位置。</translation>
    </message>
    <message>
        <source>Coefficient</source>
        <translation>系数</translation>
    </message>
    <message>
        <source>Scaling is compared for two or more coefficients, the squared loss and no penalty.</source>
        <translation>缩放对比需要至少两个系数、平方损失，并且不加正则化。</translation>
    </message>
    <message>
        <source>Scaled</source>
        <translation>缩放后</translation>
    </message>
    <message>
        <source>Unscaled</source>
        <translation>缩放前</translation>
    </message>
    <message>
        <source>round</source>
        <translation>圆形</translation>
    </message>
    <message>
        <source>{ratio}× as long as wide</source>
        <translation>长是宽的 {ratio} 倍</translation>
    </message>
    <message>
        <source>the whole bowl: {shape}</source>
        <translation>整个碗：{shape}</translation>
    </message>
    <message>
        <source>Scaling</source>
        <translation>缩放对比</translation>
    </message>
    <message>
        <source>start</source>
        <translation>起点</translation>
    </message>
    <message>
        <source>minimum</source>
        <translation>最小值点</translation>
    </message>
    <message>
        <source>{count} more</source>
        <translation>另有 {count} 项</translation>
    </message>
    <message>
        <source>Points</source>
        <translation>数据点</translation>
    </message>
    <message>
        <source>Next batch</source>
        <translation>下一批</translation>
    </message>
    <message>
        <source>Selected rows</source>
        <translation>选中的行</translation>
    </message>
    <message>
        <source>{name}: {detail}</source>
        <translation>{name}：{detail}</translation>
    </message>
    <message>
        <source>Click to choose this</source>
        <translation>单击选用此值</translation>
    </message>
    <message>
        <source>This plot needs held-out rows, and a degree or a penalty to vary.</source>
        <translation>这张图需要验证集，以及可调的次数或正则化。</translation>
    </message>
    <message>
        <source>Chosen value</source>
        <translation>当前取值</translation>
    </message>
    <message>
        <source>This plot needs a penalty: ridge or lasso.</source>
        <translation>这张图需要正则化：岭回归或 Lasso。</translation>
    </message>
    <message>
        <source>Paths</source>
        <translation>系数路径</translation>
    </message>
    <message>
        <source>There is no fit to show yet.</source>
        <translation>还没有可显示的拟合结果。</translation>
    </message>
    <message>
        <source>Degree</source>
        <translation>多项式次数</translation>
    </message>
    <message>
        <source>What to vary.</source>
        <translation>选择要变动的量。</translation>
    </message>
    <message>
        <source>Validation</source>
        <translation>验证</translation>
    </message>
    <message>
        <source>The model has {count} terms; the limit is 200.</source>
        <translation>模型有 {count} 项，上限为 200 项。</translation>
    </message>
    <message>
        <source>With {loss}, rows × terms may be 50 million at most.</source>
        <translation>使用 {loss} 损失时，行数 × 项数最多为 5000 万。</translation>
    </message>
    <message>
        <source>No held-out row is of a group that the fit has seen. Try another split seed.</source>
        <translation>留出的样本都属于训练集里没有的组。请换一个划分种子。</translation>
    </message>
    <message>
        <source>A fit needs two columns of numbers, one for x and one for y.</source>
        <translation>拟合需要两列数值，一列作 x，一列作 y。</translation>
    </message>
    <message>
        <source>{name} is chosen twice. Choose different columns.</source>
        <translation>{name}被选了两次，请选择不同的列。</translation>
    </message>
    <message>
        <source>The table no longer has the column {name}.</source>
        <translation>表格里已经没有{name}这一列。</translation>
    </message>
    <message>
        <source>y must be numbers, but {name} holds text such as {cell}.</source>
        <translation>y 必须是数字，而{name}是文本，如{cell}。</translation>
    </message>
    <message>
        <source>The weights must be a column of numbers, and {name} is not.</source>
        <translation>权重必须是数值列，而{name}不是。</translation>
    </message>
    <message>
        <source>A weight cannot be negative, but {name} is {cell} in row {row}.</source>
        <translation>权重不能为负，但第 {row} 行的{name}是 {cell}。</translation>
    </message>
    <message>
        <source>This model needs at least {needed} rows to fit, and validation leaves {count}. Hold fewer out.</source>
        <translation>这个模型至少需要 {needed} 行来拟合，留出验证集后只剩 {count} 行。请少留一些。</translation>
    </message>
    <message>
        <source>This model needs at least {needed} rows with a value in each of its columns, and the table has {count}.</source>
        <translation>该模型至少需要 {needed} 行在所用各列都有值，表中只有 {count} 行。</translation>
    </message>
    <message>
        <source>{name} is damaged, or is not a SlopeLab project.</source>
        <translation>{name} 已损坏，或不是 SlopeLab 项目。</translation>
    </message>
    <message>
        <source>This project was saved by a newer SlopeLab. Update SlopeLab to open it.</source>
        <translation>该项目由更新版本的 SlopeLab 保存，请升级后再打开。</translation>
    </message>
    <message>
        <source>SST (uncentred)</source>
        <translation>SST（未中心化）</translation>
    </message>
    <message>
        <source>Held-out RMSE</source>
        <translation>验证集 RMSE</translation>
    </message>
    <message>
        <source>In the table&apos;s units</source>
        <translation>系数与误差（原始单位）</translation>
    </message>
    <message>
        <source>Epochs</source>
        <translation>轮数</translation>
    </message>
    <message>
        <source>Final J</source>
        <translation>最终 J</translation>
    </message>
    <message>
        <source>Verdict</source>
        <translation>结论</translation>
    </message>
    <message>
        <source>At epoch</source>
        <translation>收敛于第几轮</translation>
    </message>
    <message>
        <source>Slope</source>
        <translation>斜率</translation>
    </message>
    <message>
        <source>Intercept</source>
        <translation>截距</translation>
    </message>
    <message>
        <source>R² (uncentred)</source>
        <translation>R²（未中心化）</translation>
    </message>
    <message>
        <source>{name} is {level}</source>
        <translation>{name}为{level}</translation>
    </message>
    <message>
        <source>(if {conditions})</source>
        <translation>（{conditions}时）</translation>
    </message>
    <message>
        <source>There are too few rows to single one out.</source>
        <translation>行数太少，无法判断哪一行影响过大。</translation>
    </message>
    <message>
        <source>No row stands far from the fit. The other checks need plain least squares.</source>
        <translation>没有哪一行明显偏离拟合。其余检查只适用于普通最小二乘。</translation>
    </message>
    <message>
        <source>No single row controls the fit, and the checks found nothing else amiss.</source>
        <translation>没有强影响点，其他检查也未发现问题。</translation>
    </message>
    <message>
        <source>The fit is far from {row}: see Diagnostics.</source>
        <translation>{row}与拟合结果相差很大，请查看“诊断”。</translation>
    </message>
    <message>
        <source>Fit without {row}</source>
        <translation>去掉{row}后重新拟合</translation>
    </message>
    <message>
        <source>row {number}</source>
        <translation>第 {number} 行</translation>
    </message>
    <message>
        <source>Outlier: {row} has {y} = {observed} where the model gives {fitted}, at {distance} standard deviations. Check it for a slip.</source>
        <translation>离群值：{row}的 {y} 是 {observed}，而模型给出 {fitted}，相差 {distance} 个标准差。请核对是否录错。</translation>
    </message>
    <message>
        <source>Other outliers: {count}.</source>
        <translation>另有 {count} 个离群值。</translation>
    </message>
    <message>
        <source>the fit is forced through it</source>
        <translation>拟合必然经过它</translation>
    </message>
    <message>
        <source>Influential, by Cook&apos;s distance: {rows}.</source>
        <translation>强影响点（按库克距离）：{rows}。</translation>
    </message>
    <message>
        <source>Degree {degree} for {name}</source>
        <translation>{name}改用 {degree} 次</translation>
    </message>
    <message>
        <source>Curvature: the residuals bend along {name}, so the model misses its shape.</source>
        <translation>非线性：残差随{name}呈弯曲走势，模型没有反映这一形状。</translation>
    </message>
    <message>
        <source>Unequal spread: the residuals are {ratio} times as large for high ŷ as for low.</source>
        <translation>异方差：ŷ 较大处的残差是较小处的 {ratio} 倍。</translation>
    </message>
    <message>
        <source>Unequal spread: the residuals are {ratio} times as large for low ŷ as for high.</source>
        <translation>异方差：ŷ 较小处的残差是较大处的 {ratio} 倍。</translation>
    </message>
    <message>
        <source>The classical standard errors cannot be trusted.</source>
        <translation>普通标准误并不可靠。</translation>
    </message>
    <message>
        <source>Use robust errors</source>
        <translation>改用稳健标准误</translation>
    </message>
    <message>
        <source>The robust standard errors allow for it.</source>
        <translation>稳健标准误已经考虑了这一点。</translation>
    </message>
    <message>
        <source>Fit {formula}</source>
        <translation>改为拟合 {formula}</translation>
    </message>
    <message>
        <source>They have a different y, so their R² and AIC cannot be compared.</source>
        <translation>各模型的 y 不同，不能比较它们的 R² 和 AIC。</translation>
    </message>
    <message>
        <source>They use different rows or weights, so their R² and AIC cannot be compared.</source>
        <translation>各模型所用的行或权重不同，不能比较它们的 R² 和 AIC。</translation>
    </message>
    <message>
        <source>Adjusted R²</source>
        <translation>调整后 R²</translation>
    </message>
    <message>
        <source>Standard errors are in brackets.</source>
        <translation>括号内为标准误。</translation>
    </message>
    <message>
        <source>F tests a model against the one on its left, where one holds the other.</source>
        <translation>两个相邻的模型嵌套时，用 F 检验比较它与左侧的模型。</translation>
    </message>
    <message>
        <source>Models</source>
        <translation>模型对比</translation>
    </message>
    <message>
        <source>Prediction {number}: {complaint}</source>
        <translation>第 {number} 条：{complaint}</translation>
    </message>
    <message>
        <source>CI low</source>
        <translation>置信下限</translation>
    </message>
    <message>
        <source>CI high</source>
        <translation>置信上限</translation>
    </message>
    <message>
        <source>PI low</source>
        <translation>预测下限</translation>
    </message>
    <message>
        <source>PI high</source>
        <translation>预测上限</translation>
    </message>
    <message>
        <source>† Outside the range of the data, where the fit may not hold.</source>
        <translation>† 超出数据范围，拟合结果在此未必成立。</translation>
    </message>
    <message>
        <source>A prediction is {figure}, not its mean.</source>
        <translation>预测值是{figure}，不是均值。</translation>
    </message>
    <message>
        <source>A prediction is exp(ŷ), a geometric mean of {y}, which is below its plain mean.</source>
        <translation>预测值是 exp(ŷ)，即{y}的几何平均数，低于其普通平均数。</translation>
    </message>
    <message>
        <source>Predictions from the exact fit</source>
        <translation>预测结果</translation>
    </message>
    <message>
        <source>P{percentile} of {y}</source>
        <translation>{y}的 P{percentile}</translation>
    </message>
    <message>
        <source>CI: {level}% confidence interval for the prediction itself. PI: {level}% prediction interval for one new row.</source>
        <translation>置信区间（{level}%）针对预测值本身，预测区间（{level}%）针对单个新观测。</translation>
    </message>
    <message>
        <source>That row has the mean weight.</source>
        <translation>新观测的权重按平均权重计。</translation>
    </message>
    <message>
        <source>{x} has no mean effect: for some rows the model&apos;s formulas give no value or no slope.</source>
        <translation>{x}没有平均效应：对某些行，模型的公式没有值或没有斜率。</translation>
    </message>
    <message>
        <source>{claim}.</source>
        <translation>{claim}。</translation>
    </message>
    <message>
        <source>{level}% interval {low} to {high}</source>
        <translation>{level}% 区间为 {low} 至 {high}</translation>
    </message>
    <message>
        <source>That interval takes in 0, so this could be chance.</source>
        <translation>该区间包含 0，所以这可能出于偶然。</translation>
    </message>
    <message>
        <source>{claim} ({interval}).</source>
        <translation>{claim}（{interval}）。</translation>
    </message>
    <message>
        <source>The differences in {y} between the {count} groups of {x} could be chance ({p}).</source>
        <translation>{x}的 {count} 个组之间，{y}的差异可能出于偶然（{p}）。</translation>
    </message>
    <message>
        <source>No clear difference</source>
        <translation>没有明显差异</translation>
    </message>
    <message>
        <source>{y} differs between the {count} groups of {x} by more than luck would explain ({p}).</source>
        <translation>{x}的 {count} 个组之间，{y}的差异超出了运气所能解释的范围（{p}）。</translation>
    </message>
    <message>
        <source>The groups differ</source>
        <translation>各组有差异</translation>
    </message>
    <message>
        <source>The clearest difference: {sentence}</source>
        <translation>最明显的差异：{sentence}</translation>
    </message>
    <message>
        <source>Of the {count} groups of {x}, the highest is {amount} above the lowest in {y}.</source>
        <translation>在{x}的 {count} 个组中，最高一组的{y}比最低一组高 {amount}。</translation>
    </message>
    <message>
        <source>There is no test of whether that is chance.</source>
        <translation>无法检验这是否出于偶然。</translation>
    </message>
    <message>
        <source>{count} days</source>
        <translation>{count} 天</translation>
    </message>
    <message>
        <source>{amount} higher</source>
        <translation>高 {amount}</translation>
    </message>
    <message>
        <source>no higher</source>
        <translation>并不更高</translation>
    </message>
    <message>
        <source>{amount} lower</source>
        <translation>低 {amount}</translation>
    </message>
    <message>
        <source>On average, {y} is {change} where {x} is {level} than where it is {reference}</source>
        <translation>平均而言，{x}为{level}时，{y}比为{reference}时{change}</translation>
    </message>
    <message>
        <source>On average, {y} is {change} where {x} is {step} later</source>
        <translation>平均而言，{x}每晚 {step}，{y}就{change}</translation>
    </message>
    <message>
        <source>On average, {y} is {change} where {x} is {step} higher</source>
        <translation>平均而言，{x}每高 {step}，{y}就{change}</translation>
    </message>
    <message>
        <source>Nothing else is held equal.</source>
        <translation>没有控制其他因素。</translation>
    </message>
    <message>
        <source>{count} other columns</source>
        <translation>其他 {count} 列</translation>
    </message>
    <message>
        <source>{some} and {last}</source>
        <translation>{some}和{last}</translation>
    </message>
    <message>
        <source>This compares rows with the same {names}.</source>
        <translation>这是在{names}相同的行之间比较。</translation>
    </message>
    <message>
        <source>{first}, {second}</source>
        <translation>{first}、{second}</translation>
    </message>
    <message>
        <source>The model lets this effect vary from row to row.</source>
        <translation>模型允许这个效应因行而异。</translation>
    </message>
    <message>
        <source>The model accounts for {share}% of the variation in {y}.</source>
        <translation>模型解释了{y}总变异的 {share}%。</translation>
    </message>
    <message>
        <source>The model accounts for {share}% of the sum of squares of {y}.</source>
        <translation>模型解释了{y}平方和的 {share}%。</translation>
    </message>
    <message>
        <source>Estimate</source>
        <translation>估计值</translation>
    </message>
    <message>
        <source>Effect, %</source>
        <translation>效应（%）</translation>
    </message>
    <message>
        <source>Std. error</source>
        <translation>标准误</translation>
    </message>
    <message>
        <source>1 year</source>
        <translation>1 年</translation>
    </message>
    <message>
        <source>1 day</source>
        <translation>1 天</translation>
    </message>
    <message>
        <source>{name}: {level} vs {reference}</source>
        <translation>{name}：{level} 对比 {reference}</translation>
    </message>
    <message>
        <source>Effect</source>
        <translation>效应</translation>
    </message>
    <message>
        <source>Lower {level}%</source>
        <translation>{level}% 下限</translation>
    </message>
    <message>
        <source>Upper {level}%</source>
        <translation>{level}% 上限</translation>
    </message>
    <message>
        <source>Each effect holds the other x&apos;s equal, and is averaged over the rows.</source>
        <translation>每个效应都控制了其他 x，并对各行取平均。</translation>
    </message>
    <message>
        <source>Among many effects, about 1 in 20 has p &lt; 0.05 by chance alone.</source>
        <translation>效应很多时，大约每 20 个就有 1 个仅凭偶然达到 p &lt; 0.05。</translation>
    </message>
    <message>
        <source>Effects on {y}</source>
        <translation>对{y}的效应</translation>
    </message>
    <message>
        <source>Beneath each effect is its {level}% interval.</source>
        <translation>每个效应下方是它的 {level}% 区间。</translation>
    </message>
    <message>
        <source>Effects in the kept models</source>
        <translation>各保留模型中的效应</translation>
    </message>
    <message>
        <source>{low} to {high}</source>
        <translation>{low} 至 {high}</translation>
    </message>
    <message>
        <source>Coefficients of the exact fit</source>
        <translation>回归系数</translation>
    </message>
    <message>
        <source>Groups are compared with {levels}.</source>
        <translation>参照组：{levels}。</translation>
    </message>
    <message>
        <source>Rows are weighted by {name}.</source>
        <translation>各行按 {name} 加权。</translation>
    </message>
    <message>
        <source>Standard errors are robust ({kind}).</source>
        <translation>使用稳健标准误（{kind}）。</translation>
    </message>
    <message>
        <source>Loss: {loss}.</source>
        <translation>损失函数：{loss}。</translation>
    </message>
    <message>
        <source>Penalty: {penalty}.</source>
        <translation>正则化：{penalty}。</translation>
    </message>
    <message>
        <source>Do not use the errors of the intercept or of the terms of {name}: each rests on a single cluster.</source>
        <translation>不要使用截距和 {name} 各项的标准误：它们各自只依据一个聚类。</translation>
    </message>
    <message>
        <source>The penalty is on the coefficients of the unscaled terms.</source>
        <translation>正则项作用于未缩放各项的系数。</translation>
    </message>
    <message>
        <source>Each line tests that all the coefficients of its term are 0.</source>
        <translation>每一行检验该项的全部系数是否同时为 0。</translation>
    </message>
    <message>
        <source>Joint tests</source>
        <translation>联合检验</translation>
    </message>
    <message>
        <source>df</source>
        <translation>自由度</translation>
    </message>
    <message>
        <source>Training rows</source>
        <translation>训练集样本数</translation>
    </message>
    <message>
        <source>Rows in use</source>
        <translation>样本量</translation>
    </message>
    <message>
        <source>Residual SD</source>
        <translation>残差标准差</translation>
    </message>
    <message>
        <source>The residual SD is that of a row with the mean weight.</source>
        <translation>残差标准差对应权重等于平均权重的一行。</translation>
    </message>
    <message>
        <source>Goodness of fit</source>
        <translation>拟合优度</translation>
    </message>
    <message>
        <source>Held-out rows left out because no training row is of their group: {count}.</source>
        <translation>有 {count} 个留出的样本因其所在的组不在训练集中而未计入。</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Total</source>
        <translation>总计</translation>
    </message>
    <message>
        <source>SS</source>
        <translation>平方和</translation>
    </message>
    <message>
        <source>MS</source>
        <translation>均方</translation>
    </message>
    <message>
        <source>Analysis of variance</source>
        <translation>方差分析</translation>
    </message>
    <message>
        <source>Weight</source>
        <translation>权重</translation>
    </message>
    <message>
        <source>Errors at epoch {epoch}</source>
        <translation>第 {epoch} 轮的误差</translation>
    </message>
    <message>
        <source>Errors of batch {batch} in epoch {epoch}</source>
        <translation>第 {epoch} 轮第 {batch} 批的误差</translation>
    </message>
    <message>
        <source>A prime (′) marks a scaled value, which differs from the table&apos;s units.</source>
        <translation>带撇号（′）的是特征缩放后的值，与表格的单位不同。</translation>
    </message>
    <message>
        <source>Each term is also decorrelated: it lacks what the earlier ones explain.</source>
        <translation>各项还经过去相关：已减去前面各项能解释的部分。</translation>
    </message>
    <message>
        <source>penalty</source>
        <translation>正则项</translation>
    </message>
    <message>
        <source>Update {batch} of {count}</source>
        <translation>第 {batch} 次更新，共 {count} 次</translation>
    </message>
    <message>
        <source>Update to epoch {epoch}</source>
        <translation>更新到第 {epoch} 轮</translation>
    </message>
    <message>
        <source>These derivatives are over all rows; the epoch takes one step per batch.</source>
        <translation>这些偏导数按全部样本计算；实际每轮对每一批各走一步。</translation>
    </message>
    <message>
        <source>The next epoch has not been run or kept.</source>
        <translation>下一轮还没有训练，或没有保留下来。</translation>
    </message>
    <message>
        <source>Now</source>
        <translation>当前</translation>
    </message>
    <message>
        <source>Next</source>
        <translation>下一轮</translation>
    </message>
    <message>
        <source>the penalty&apos;s derivative</source>
        <translation>正则项的导数</translation>
    </message>
    <message>
        <source>then up to αλ = {move} toward 0: {end}</source>
        <translation>再向 0 移动至多 αλ = {move}，得 {end}</translation>
    </message>
    <message>
        <source>older data</source>
        <translation>旧数据</translation>
    </message>
    <message>
        <source>another model</source>
        <translation>另一个模型</translation>
    </message>
    <message>
        <source>{run} ({standing})</source>
        <translation>{run}（{standing}）</translation>
    </message>
    <message>
        <source>There is no run on this data to export. Click Train first.</source>
        <translation>当前数据还没有可导出的训练记录，请先点击“训练”。</translation>
    </message>
    <message>
        <source>Epoch {epoch}, batch {batch}</source>
        <translation>第 {epoch} 轮，第 {batch} 批</translation>
    </message>
    <message>
        <source>y is the same in every row, so R² and the tests are undefined.</source>
        <translation>每一行的 y 都相同，R² 和各项检验没有定义。</translation>
    </message>
    <message>
        <source>A penalty pulls the coefficients toward 0 on purpose, so the usual standard errors, tests and intervals do not apply.</source>
        <translation>正则化有意把系数向 0 收缩，因此通常的标准误、检验和置信区间都不适用。</translation>
    </message>
    <message>
        <source>Standard errors, tests and intervals are worked out only for the squared error.</source>
        <translation>只有平方误差损失才计算标准误、检验和置信区间。</translation>
    </message>
    <message>
        <source>There are as many terms as rows, which leaves no residual degrees of freedom to estimate the error from.</source>
        <translation>项数与行数相同，残差自由度为 0，无法估计误差。</translation>
    </message>
    <message>
        <source>HC3 is undefined here, because the fit is forced through a row, such as the only one of its group. Choose HC1.</source>
        <translation>拟合必然穿过某一行（比如某组只有这一行），HC3 因此没有定义。请改用 HC1。</translation>
    </message>
    <message>
        <source>The fit is perfect, so there is no error to test against.</source>
        <translation>数据与模型完全吻合，残差为 0，无法做检验。</translation>
    </message>
    <message>
        <source>All terms</source>
        <translation>全部项</translation>
    </message>
    <message>
        <source>A value is too far from the data to compute with.</source>
        <translation>有取值离数据太远，无法计算。</translation>
    </message>
    <message>
        <source>The model does not use {name}.</source>
        <translation>模型没有用到{name}。</translation>
    </message>
    <message>
        <source>With *, Predict gives up to 10,000 predictions at a time.</source>
        <translation>使用 * 时，“预测”一次最多给出 10,000 个预测。</translation>
    </message>
    <message>
        <source>{line} needs one value for each of {names}, separated by semicolons.</source>
        <translation>{line}须为{names}各给一个值，并用分号隔开。</translation>
    </message>
    <message>
        <source>{cell} is not a date.</source>
        <translation>{cell}不是日期。</translation>
    </message>
    <message>
        <source>{cell} is not a number.</source>
        <translation>{cell}不是数字。</translation>
    </message>
    <message>
        <source>{name} has no value {cell}. Its values are: {levels}.</source>
        <translation>{name}中没有{cell}。可用的取值：{levels}。</translation>
    </message>
    <message>
        <source>The cell is empty.</source>
        <translation>单元格为空。</translation>
    </message>
    <message>
        <source>{cell} marks a missing value.</source>
        <translation>{cell}表示缺失值。</translation>
    </message>
    <message>
        <source>{cell} is in another currency than its column.</source>
        <translation>{cell}的币种与本列不同。</translation>
    </message>
    <message>
        <source>{cell} is pay for another period than its column.</source>
        <translation>{cell}的计薪周期与本列不同。</translation>
    </message>
    <message>
        <source>day/month/year</source>
        <translation>日/月/年</translation>
    </message>
    <message>
        <source>month/day/year</source>
        <translation>月/日/年</translation>
    </message>
    <message>
        <source>year/month/day</source>
        <translation>年/月/日</translation>
    </message>
    <message>
        <source>A table needs at least one column.</source>
        <translation>表格至少要有一列。</translation>
    </message>
    <message>
        <source>A column needs a name.</source>
        <translation>列名不能为空。</translation>
    </message>
    <message>
        <source>There is already a column {name}.</source>
        <translation>已有名为{name}的列。</translation>
    </message>
    <message>
        <source>The join with {file} needs {name} as its key at each reload. Delete the joined columns first.</source>
        <translation>每次重新读取时，与 {file} 的连接都要以{name}为键。请先删除连接得到的列。</translation>
    </message>
    <message>
        <source>The filter uses {name}. Change or clear the filter first.</source>
        <translation>筛选条件用到了 {name}。请先修改或清除筛选。</translation>
    </message>
    <message>
        <source>The formula of {user} uses {name}. First delete that column, change its formula, or turn it into plain values.</source>
        <translation>{user} 的公式用到了 {name}。请先删除该列、修改公式，或把它转为普通值。</translation>
    </message>
    <message>
        <source>{name} is computed by a formula. Edit the formula, or turn it into plain values.</source>
        <translation>{name} 由公式算出。请编辑公式，或把它转为普通值。</translation>
    </message>
    <message>
        <source>A formula cannot use its own result: {circle}.</source>
        <translation>公式不能循环引用：{circle}。</translation>
    </message>
    <message>
        <source>The formula leaves this cell empty.</source>
        <translation>公式将此单元格留空。</translation>
    </message>
    <message>
        <source>{part} has too few values to work with.</source>
        <translation>{part} 可用的数值太少。</translation>
    </message>
    <message>
        <source>{part} divides by zero.</source>
        <translation>{part} 的除数为零。</translation>
    </message>
    <message>
        <source>{part} is undefined or too large for {values}.</source>
        <translation>取 {values} 时，{part} 没有定义或结果过大。</translation>
    </message>
    <message>
        <source>There is no column {name}.</source>
        <translation>没有名为 {name} 的列。</translation>
    </message>
    <message>
        <source>Did you mean {name}?</source>
        <translation>是不是 {name}？</translation>
    </message>
    <message>
        <source>Text goes in double quotes, as in &quot;Beijing&quot;.</source>
        <translation>文本要放在双引号里，如 &quot;北京&quot;。</translation>
    </message>
    <message>
        <source>Write ln or log10: Excel and R disagree on what log means.</source>
        <translation>请写 ln 或 log10：log 在 Excel 和 R 中的含义不同。</translation>
    </message>
    <message>
        <source>There is no function {name}. The functions are: {names}.</source>
        <translation>没有函数 {name}。可用的函数：{names}。</translation>
    </message>
    <message>
        <source>Write it as {usage}.</source>
        <translation>正确写法是 {usage}。</translation>
    </message>
    <message>
        <source>A test is needed, such as year = 2023 or year = 2024.</source>
        <translation>这里需要条件，例如 年份 = 2023 or 年份 = 2024。</translation>
    </message>
    <message>
        <source>This is text, and a number is needed.</source>
        <translation>这是文本，而这里需要数字。</translation>
    </message>
    <message>
        <source>This is a date, and a number is needed. Use year( ), or subtract a date.</source>
        <translation>这是日期，而这里需要数字。可以用 year( )，或减去另一个日期。</translation>
    </message>
    <message>
        <source>A date is needed, written as &quot;2024-03-01&quot;.</source>
        <translation>这里需要日期，写法如 &quot;2024-03-01&quot;。</translation>
    </message>
    <message>
        <source>Both results of if must be numbers, both dates, or both text.</source>
        <translation>if 的两个结果必须同为数字、日期或文本。</translation>
    </message>
    <message>
        <source>This is not a date.</source>
        <translation>这不是日期。</translation>
    </message>
    <message>
        <source>In the formula, at character {at}: {reason}</source>
        <translation>公式第 {at} 个字符处：{reason}</translation>
    </message>
    <message>
        <source>A formula can have 4,000 characters at most.</source>
        <translation>公式最多 4,000 个字符。</translation>
    </message>
    <message>
        <source>This number is too large.</source>
        <translation>这个数太大。</translation>
    </message>
    <message>
        <source>Write a number with no thousands mark and no leading 0, as in 50000.</source>
        <translation>数字不要带千位分隔符，也不要以 0 开头，如 50000。</translation>
    </message>
    <message>
        <source>A formula can be 150 operations deep at most. Split it into columns.</source>
        <translation>公式最多嵌套 150 层运算，请拆成几列。</translation>
    </message>
    <message>
        <source>This {sign} is never closed.</source>
        <translation>这个 {sign} 没有配对。</translation>
    </message>
    <message>
        <source>{sign} has no meaning here. A column whose name has signs in it goes in [brackets].</source>
        <translation>这里不能用 {sign}。含符号的列名要放在 [方括号] 里。</translation>
    </message>
    <message>
        <source>A value is missing.</source>
        <translation>还缺一个值。</translation>
    </message>
    <message>
        <source>A closing ) is missing.</source>
        <translation>缺少右括号 )。</translation>
    </message>
    <message>
        <source>Write {word} between two tests: x &gt; 1 {word} y &gt; 2.</source>
        <translation>{word} 要写在两个条件之间：x &gt; 1 {word} y &gt; 2。</translation>
    </message>
    <message>
        <source>A value is missing before {sign}.</source>
        <translation>{sign} 前面缺一个值。</translation>
    </message>
    <message>
        <source>Compare two things at a time, as in 1 &lt; x and x &lt; 5.</source>
        <translation>一次只能比较两个值，如 1 &lt; x and x &lt; 5。</translation>
    </message>
    <message>
        <source>An operator is missing before {word}. A column whose name has spaces in it goes in [brackets].</source>
        <translation>{word} 前面缺少运算符。含空格的列名要放在 [方括号] 里。</translation>
    </message>
    <message>
        <source>{sign} does not belong here.</source>
        <translation>这里不应出现 {sign}。</translation>
    </message>
    <message>
        <source>Write [{text}] for the column, or {text}.0 for the number.</source>
        <translation>要引用这一列请写 [{text}]，要表示数字请写 {text}.0。</translation>
    </message>
    <message>
        <source>The columns from {file} were matched on the old keys. Reload to match them again.</source>
        <translation>来自 {file} 的列是按原来的键匹配的。重新读取即可再次匹配。</translation>
    </message>
    <message>
        <source>This changes how {name} is read: {cell} was {old}, and is now {new}.</source>
        <translation>这改变了{name}的读法：{cell}原为 {old}，现为 {new}。</translation>
    </message>
    <message>
        <source>left out</source>
        <translation>无效值</translation>
    </message>
    <message>
        <source>text</source>
        <translation>文本</translation>
    </message>
    <message>
        <source>Choose two or more columns to stack.</source>
        <translation>请选择至少两列来堆叠。</translation>
    </message>
    <message>
        <source>Stacking would make a second column called {name}. Rename the first, or give the new one another name.</source>
        <translation>堆叠会再产生一个名为{name}的列。请重命名原有的列，或给新列另取名称。</translation>
    </message>
    <message>
        <source>A reload leaves the rows stacked from {names} as they are, since the source has no such column.</source>
        <translation>数据源中没有{names}列，因此重新读取时，由它堆叠出的行保持不变。</translation>
    </message>
    <message>
        <source>year</source>
        <translation>年份</translation>
    </message>
    <message>
        <source>group</source>
        <translation>分组</translation>
    </message>
    <message>
        <source>value</source>
        <translation>数值</translation>
    </message>
    <message>
        <source>{first} and {other} cannot be stacked: they must both hold numbers, dates or text.</source>
        <translation>{first} 和 {other} 无法堆叠：两列必须同为数字、日期或文本。</translation>
    </message>
    <message>
        <source>The table is past the limit of 20 million rows.</source>
        <translation>表格超过了 2000 万行的上限。</translation>
    </message>
    <message>
        <source>The table is past the limit of 2,000 columns.</source>
        <translation>表格超过了 2,000 列的上限。</translation>
    </message>
    <message>
        <source>The data is past the limit of 2 GB.</source>
        <translation>数据超过了 2 GB 的上限。</translation>
    </message>
    <message>
        <source>sheet {sheet} of {file}</source>
        <translation>{file} 的工作表{sheet}</translation>
    </message>
    <message>
        <source>Column {number}</source>
        <translation>第 {number} 列</translation>
    </message>
    <message>
        <source>The filter {formula} keeps {kept} of {count} rows.</source>
        <translation>筛选条件 {formula} 保留了 {count} 行中的 {kept} 行。</translation>
    </message>
    <message>
        <source>There is no column {name}. The columns are: {names}.</source>
        <translation>没有名为{name}的列。现有的列：{names}。</translation>
    </message>
    <message>
        <source>A table is saved as .csv or .xlsx, not as {name}.</source>
        <translation>表格只能保存为 .csv 或 .xlsx，不能保存为 {name}。</translation>
    </message>
    <message>
        <source>An xlsx sheet holds 1,048,575 rows at most. Save as CSV instead.</source>
        <translation>xlsx 工作表最多容纳 1,048,575 行，请改存为 CSV。</translation>
    </message>
    <message>
        <source>A cell in row {row} is too long for xlsx.</source>
        <translation>第 {row} 行有单元格过长，xlsx 无法容纳。</translation>
    </message>
    <message>
        <source>Something unexpected went wrong ({error}). You can still save your work. The details are in {path}.</source>
        <translation>发生了意外错误（{error}），但仍可以保存。详情见 {path}。</translation>
    </message>
    <message>
        <source>This column&apos;s menu</source>
        <translation>本列菜单</translation>
    </message>
    <message>
        <source>Insert column to the left</source>
        <translation>在左侧插入列</translation>
    </message>
    <message>
        <source>Insert column to the right</source>
        <translation>在右侧插入列</translation>
    </message>
    <message>
        <source>Rename column</source>
        <translation>重命名列</translation>
    </message>
    <message>
        <source>Stack the selected columns</source>
        <translation>堆叠所选的列</translation>
    </message>
    <message>
        <source>Delete columns</source>
        <translation>删除列</translation>
    </message>
    <message>
        <source>&amp;Edit</source>
        <translation>编辑(&amp;E)</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>撤销</translation>
    </message>
    <message>
        <source>Redo</source>
        <translation>重做</translation>
    </message>
    <message>
        <source>Cut</source>
        <translation>剪切</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>Paste</source>
        <translation>粘贴</translation>
    </message>
    <message>
        <source>Clear cells</source>
        <translation>清除单元格</translation>
    </message>
    <message>
        <source>Fill down</source>
        <translation>向下填充</translation>
    </message>
    <message>
        <source>Put back the source&apos;s value</source>
        <translation>恢复为数据源中的值</translation>
    </message>
    <message>
        <source>Find and replace…</source>
        <translation>查找和替换…</translation>
    </message>
    <message>
        <source>Insert rows</source>
        <translation>插入行</translation>
    </message>
    <message>
        <source>Delete rows</source>
        <translation>删除行</translation>
    </message>
    <message>
        <source>Tick or untick rows</source>
        <translation>勾选或取消勾选行</translation>
    </message>
    <message>
        <source>Filter rows…</source>
        <translation>筛选行…</translation>
    </message>
    <message>
        <source>New formula column…</source>
        <translation>新建公式列…</translation>
    </message>
    <message>
        <source>Join another sheet or file…</source>
        <translation>连接其他工作表或文件…</translation>
    </message>
    <message>
        <source>Columns</source>
        <translation>列</translation>
    </message>
    <message>
        <source>Sort ascending</source>
        <translation>升序排序</translation>
    </message>
    <message>
        <source>Sort descending</source>
        <translation>降序排序</translation>
    </message>
    <message>
        <source>Exporting…</source>
        <translation>正在导出…</translation>
    </message>
    <message>
        <source>Saved {path}.</source>
        <translation>已保存 {path}。</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>The figure is on the clipboard.</source>
        <translation>图形已复制到剪贴板。</translation>
    </message>
    <message>
        <source>Type in the table, or paste one from a spreadsheet.</source>
        <translation>请在表格中输入数据，或从电子表格粘贴。</translation>
    </message>
    <message>
        <source>{name} is no longer in {folder}.</source>
        <translation>{name} 已不在 {folder} 中。</translation>
    </message>
    <message>
        <source>Find it…</source>
        <translation>查找文件…</translation>
    </message>
    <message>
        <source>The project no longer knows its source, or what corrected cells were before.</source>
        <translation>项目已不再记录数据源，也不再保留已更正单元格的原值。</translation>
    </message>
    <message>
        <source>Join</source>
        <translation>连接</translation>
    </message>
    <message>
        <source>{name} has changed since it was read.</source>
        <translation>{name} 在读取之后已被修改。</translation>
    </message>
    <message>
        <source>Reloaded from {file}.</source>
        <translation>已从 {file} 重新读取。</translation>
    </message>
    <message>
        <source>Details…</source>
        <translation>详情…</translation>
    </message>
    <message>
        <source>Nothing was reloaded. {reason}</source>
        <translation>未重新读取，数据保持原样。{reason}</translation>
    </message>
    <message>
        <source>Reload</source>
        <translation>重新读取</translation>
    </message>
    <message>
        <source>Your work is back. Save it to keep it.</source>
        <translation>内容已恢复，请及时保存。</translation>
    </message>
    <message>
        <source>Runs that could not be made again: {count}.</source>
        <translation>有 {count} 条训练记录无法重新生成。</translation>
    </message>
    <message>
        <source>The table could not be brought back. {reason}</source>
        <translation>无法恢复表格。{reason}</translation>
    </message>
    <message>
        <source>The file has changed since, so the model is back without its runs.</source>
        <translation>文件在此之后已被修改，因此只恢复了模型，未恢复训练记录。</translation>
    </message>
    <message>
        <source>Import options…</source>
        <translation>导入选项…</translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation>正在读取…</translation>
    </message>
    <message>
        <source>Opened {path}.</source>
        <translation>已打开 {path}。</translation>
    </message>
    <message>
        <source>&amp;Lessons</source>
        <translation>课程(&amp;L)</translation>
    </message>
    <message>
        <source>New to this? Take the first lesson</source>
        <translation>初学者？从第一课开始</translation>
    </message>
    <message>
        <source>No recent files</source>
        <translation>没有最近的文件</translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation>文件(&amp;F)</translation>
    </message>
    <message>
        <source>New</source>
        <translation>新建</translation>
    </message>
    <message>
        <source>Open…</source>
        <translation>打开…</translation>
    </message>
    <message>
        <source>Open recent</source>
        <translation>最近打开</translation>
    </message>
    <message>
        <source>Read the source again, and repeat your stacks, joins and corrections.</source>
        <translation>重新读取数据源，并重做你的堆叠、连接和更正。</translation>
    </message>
    <message>
        <source>Reload from another file…</source>
        <translation>从其他文件重新读取…</translation>
    </message>
    <message>
        <source>Forget the source</source>
        <translation>断开数据源</translation>
    </message>
    <message>
        <source>Before you share a project: drop its deleted rows and old values.</source>
        <translation>分享项目之前使用：清除其中已删除的行和更正前的值。</translation>
    </message>
    <message>
        <source>Save project</source>
        <translation>保存项目</translation>
    </message>
    <message>
        <source>Save project as…</source>
        <translation>项目另存为…</translation>
    </message>
    <message>
        <source>Save data as CSV or xlsx…</source>
        <translation>将数据保存为 CSV 或 xlsx…</translation>
    </message>
    <message>
        <source>Quit</source>
        <translation>退出</translation>
    </message>
    <message>
        <source>&amp;Train</source>
        <translation>训练(&amp;T)</translation>
    </message>
    <message>
        <source>Train</source>
        <translation>训练</translation>
    </message>
    <message>
        <source>Start a new run of gradient descent.</source>
        <translation>开始一次新的梯度下降。</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>恢复</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>暂停</translation>
    </message>
    <message>
        <source>Hold the run where it is, or let it go on.</source>
        <translation>暂停训练，或从暂停处接着训练。</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>单步</translation>
    </message>
    <message>
        <source>Take one step: an epoch, or one batch if there are batches.</source>
        <translation>走一步：训练一轮；分批时只走一批。</translation>
    </message>
    <message>
        <source>Continue</source>
        <translation>继续</translation>
    </message>
    <message>
        <source>Run as many more epochs as the Iterations box says.</source>
        <translation>按“迭代次数”再训练若干轮。</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>End the run here.</source>
        <translation>在此结束本次训练。</translation>
    </message>
    <message>
        <source>Reset</source>
        <translation>重置</translation>
    </message>
    <message>
        <source>Go back to the start, with every coefficient at 0.</source>
        <translation>回到起点，所有系数归零。</translation>
    </message>
    <message>
        <source>Compare learning rates</source>
        <translation>比较学习率</translation>
    </message>
    <message>
        <source>Compare batch sizes</source>
        <translation>比较批大小</translation>
    </message>
    <message>
        <source>Run tiny batches, middling ones and all rows, at the same α.</source>
        <translation>用同一个 α，分别以很小的批、中等的批和全部样本训练。</translation>
    </message>
    <message>
        <source>Compare optimisers</source>
        <translation>比较优化器</translation>
    </message>
    <message>
        <source>Run every optimiser for these iterations, each at an α that suits it.</source>
        <translation>让每种优化器各用适合它的 α，训练同样的迭代次数。</translation>
    </message>
    <message>
        <source>Replay</source>
        <translation>回放</translation>
    </message>
    <message>
        <source>One epoch back</source>
        <translation>后退一轮</translation>
    </message>
    <message>
        <source>One epoch forward</source>
        <translation>前进一轮</translation>
    </message>
    <message>
        <source>Noisy data</source>
        <translation>带噪声的数据</translation>
    </message>
    <message>
        <source>Make up a table: choose its shape, rows, noise and outliers.</source>
        <translation>生成一张表：可以选择形状、行数、噪声和离群点。</translation>
    </message>
    <message>
        <source>E&amp;xamples</source>
        <translation>示例(&amp;X)</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>帮助(&amp;H)</translation>
    </message>
    <message>
        <source>Formulas and shortcuts</source>
        <translation>公式与快捷键</translation>
    </message>
    <message>
        <source>SlopeLab closed unexpectedly, with unsaved work from {when}.</source>
        <translation>SlopeLab 上次意外关闭，有未保存的内容（{when}）。</translation>
    </message>
    <message>
        <source>Recover</source>
        <translation>恢复</translation>
    </message>
    <message>
        <source>Discard</source>
        <translation>丢弃</translation>
    </message>
    <message>
        <source>You last worked on {name}, at {when}.</source>
        <translation>你上次处理的是{name}（{when}）。</translation>
    </message>
    <message>
        <source>Carry on</source>
        <translation>继续上次的工作</translation>
    </message>
    <message>
        <source>Forget it</source>
        <translation>不再保留</translation>
    </message>
    <message>
        <source>Save the changes to {name}?</source>
        <translation>要保存对{name}的更改吗？</translation>
    </message>
    <message>
        <source>SlopeLab project</source>
        <translation>SlopeLab 项目</translation>
    </message>
    <message>
        <source>{name} (edited)</source>
        <translation>{name}（已修改）</translation>
    </message>
    <message>
        <source>Save data</source>
        <translation>保存数据</translation>
    </message>
    <message>
        <source>It has every row; only a project remembers which are unticked.</source>
        <translation>文件包含所有行；哪些行未勾选，只有项目文件才会记录。</translation>
    </message>
    <message>
        <source>Saving…</source>
        <translation>正在保存…</translation>
    </message>
    <message>
        <source>{name} has been changed by another window or program since it was opened here. Replacing it loses those changes.</source>
        <translation>{name} 在此处打开之后，已被另一个窗口或程序修改。替换它会丢失那些修改。</translation>
    </message>
    <message>
        <source>Save under another name…</source>
        <translation>另存为…</translation>
    </message>
    <message>
        <source>Replace</source>
        <translation>替换</translation>
    </message>
    <message>
        <source>Follow the system</source>
        <translation>跟随系统</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>浅色</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>深色</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>视图(&amp;V)</translation>
    </message>
    <message>
        <source>Hide the answers</source>
        <translation>隐藏答案</translation>
    </message>
    <message>
        <source>Put away the exact fit, the minimum and what is foretold.</source>
        <translation>隐藏最小二乘解、最小值点、稳定上限和收敛预测。</translation>
    </message>
    <message>
        <source>Notation</source>
        <translation>符号</translation>
    </message>
    <message>
        <source>Theme</source>
        <translation>主题</translation>
    </message>
    <message>
        <source>Larger text for a projector</source>
        <translation>投影用大字体</translation>
    </message>
    <message>
        <source>Maximise or restore the plot</source>
        <translation>最大化或还原图形</translation>
    </message>
    <message>
        <source>Go to the next panel</source>
        <translation>转到下一个面板</translation>
    </message>
    <message>
        <source>Reset the layout</source>
        <translation>重置布局</translation>
    </message>
    <message>
        <source>Watch gradient descent fit the model.</source>
        <translation>观察梯度下降如何拟合模型。</translation>
    </message>
    <message>
        <source>Analyse</source>
        <translation>分析</translation>
    </message>
    <message>
        <source>The exact fit, with its tests and predictions.</source>
        <translation>查看最小二乘解，以及检验和预测。</translation>
    </message>
    <message>
        <source>Present</source>
        <translation>演示</translation>
    </message>
    <message>
        <source>Any pages, on the whole screen and in large text.</source>
        <translation>全屏、大字显示任意页面。</translation>
    </message>
    <message>
        <source>Stop waiting</source>
        <translation>不再等待</translation>
    </message>
    <message>
        <source>Waiting for this to finish: {work}</source>
        <translation>正在等待完成：{work}</translation>
    </message>
    <message>
        <source>Excel workbook</source>
        <translation>Excel 工作簿</translation>
    </message>
    <message>
        <source>Tables and projects</source>
        <translation>表格和项目</translation>
    </message>
    <message>
        <source>All files</source>
        <translation>所有文件</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
    <message>
        <source>{name} would hold only this table. Its other sheets, formulas, titles and formatting would be lost. Replace it?</source>
        <translation>{name} 将只含这一张表，其中的其他工作表、公式、标题和格式都会丢失。要替换吗？</translation>
    </message>
    <message>
        <source>{name} is the file that the table came from. Its original values, and any titles and footnotes, would be lost. Replace it?</source>
        <translation>{name} 是这张表的来源文件，其中的原始数值、标题和脚注都会丢失。要替换吗？</translation>
    </message>
    <message>
        <source>{name} already exists. Replace it?</source>
        <translation>{name} 已存在，要替换吗？</translation>
    </message>
    <message>
        <source>Text</source>
        <translation>文本</translation>
    </message>
    <message>
        <source>Export animation</source>
        <translation>导出动画</translation>
    </message>
    <message>
        <source>Export figure</source>
        <translation>导出图形</translation>
    </message>
    <message>
        <source>Figure</source>
        <translation>图</translation>
    </message>
    <message>
        <source>This plot</source>
        <translation>当前子图</translation>
    </message>
    <message>
        <source>Size and text</source>
        <translation>尺寸与文字</translation>
    </message>
    <message>
        <source>Save…</source>
        <translation>保存…</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>You can type {examples}</source>
        <translation>可以这样输入：{examples}</translation>
    </message>
    <message>
        <source>Click a label or a legend entry to change it.</source>
        <translation>单击轴标签或图例即可修改。</translation>
    </message>
    <message>
        <source>Preset</source>
        <translation>预设</translation>
    </message>
    <message>
        <source>Custom</source>
        <translation>自定义</translation>
    </message>
    <message>
        <source>Letter the plots</source>
        <translation>给子图编号</translation>
    </message>
    <message>
        <source>Seconds</source>
        <translation>时长（秒）</translation>
    </message>
    <message>
        <source>Figures in this project</source>
        <translation>本项目中的图</translation>
    </message>
    <message>
        <source>Delete this figure</source>
        <translation>删除此图</translation>
    </message>
    <message>
        <source>Take the window&apos;s view</source>
        <translation>改用窗口当前的显示方式</translation>
    </message>
    <message>
        <source>A named figure keeps the bands, scales and other switches that it was made with.</source>
        <translation>命名的图会保留制作时的置信带、坐标刻度等显示选项。</translation>
    </message>
    <message>
        <source>Plots</source>
        <translation>图形</translation>
    </message>
    <message>
        <source>Named figures</source>
        <translation>已命名的图</translation>
    </message>
    <message>
        <source>The project keeps this figure under the name:</source>
        <translation>以这个名称把图存入项目：</translation>
    </message>
    <message>
        <source>Unnamed</source>
        <translation>未命名</translation>
    </message>
    <message>
        <source>Rename…</source>
        <translation>重命名…</translation>
    </message>
    <message>
        <source>Keep as…</source>
        <translation>存入项目…</translation>
    </message>
    <message>
        <source>Black</source>
        <translation>黑色</translation>
    </message>
    <message>
        <source>Grey</source>
        <translation>灰色</translation>
    </message>
    <message>
        <source>Blue</source>
        <translation>蓝色</translation>
    </message>
    <message>
        <source>Red</source>
        <translation>红色</translation>
    </message>
    <message>
        <source>Green</source>
        <translation>绿色</translation>
    </message>
    <message>
        <source>Orange</source>
        <translation>橙色</translation>
    </message>
    <message>
        <source>Pink</source>
        <translation>粉色</translation>
    </message>
    <message>
        <source>Solid</source>
        <translation>实线</translation>
    </message>
    <message>
        <source>Dashed</source>
        <translation>虚线</translation>
    </message>
    <message>
        <source>Dotted</source>
        <translation>点线</translation>
    </message>
    <message>
        <source>Dash and dot</source>
        <translation>点划线</translation>
    </message>
    <message>
        <source>Long dashes</source>
        <translation>长虚线</translation>
    </message>
    <message>
        <source>Colour and dash</source>
        <translation>颜色与线型</translation>
    </message>
    <message>
        <source>Another colour…</source>
        <translation>其他颜色…</translation>
    </message>
    <message>
        <source>Automatic</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>cm</source>
        <translation>厘米</translation>
    </message>
    <message>
        <source>inches</source>
        <translation>英寸</translation>
    </message>
    <message>
        <source>Title</source>
        <translation>标题</translation>
    </message>
    <message>
        <source>Typeface</source>
        <translation>字体</translation>
    </message>
    <message>
        <source>Text size</source>
        <translation>字号</translation>
    </message>
    <message>
        <source>Width</source>
        <translation>宽度</translation>
    </message>
    <message>
        <source>Height</source>
        <translation>高度</translation>
    </message>
    <message>
        <source>Unit</source>
        <translation>单位</translation>
    </message>
    <message>
        <source>{width} × {height} pixels</source>
        <translation>{width} × {height} 像素</translation>
    </message>
    <message>
        <source>Above</source>
        <translation>上方</translation>
    </message>
    <message>
        <source>Below</source>
        <translation>下方</translation>
    </message>
    <message>
        <source>Top left</source>
        <translation>左上角</translation>
    </message>
    <message>
        <source>Top right</source>
        <translation>右上角</translation>
    </message>
    <message>
        <source>Bottom left</source>
        <translation>左下角</translation>
    </message>
    <message>
        <source>Bottom right</source>
        <translation>右下角</translation>
    </message>
    <message>
        <source>No legend</source>
        <translation>不显示</translation>
    </message>
    <message>
        <source>Grid</source>
        <translation>网格</translation>
    </message>
    <message>
        <source>Equations</source>
        <translation>方程</translation>
    </message>
    <message>
        <source>Reset this plot</source>
        <translation>重置此子图</translation>
    </message>
    <message>
        <source>Plot</source>
        <translation>子图</translation>
    </message>
    <message>
        <source>x range</source>
        <translation>x 范围</translation>
    </message>
    <message>
        <source>y range</source>
        <translation>y 范围</translation>
    </message>
    <message>
        <source>Legend</source>
        <translation>图例</translation>
    </message>
    <message>
        <source>Layers</source>
        <translation>图层</translation>
    </message>
    <message>
        <source>From</source>
        <translation>下限</translation>
    </message>
    <message>
        <source>To</source>
        <translation>上限</translation>
    </message>
    <message>
        <source>Leave it empty for the automatic value.</source>
        <translation>留空则自动确定。</translation>
    </message>
    <message>
        <source>{cell} is not a date such as 2024-03-01.</source>
        <translation>{cell}不是日期，请按 2024-03-01 的格式输入。</translation>
    </message>
    <message>
        <source>SlopeLab {version} help</source>
        <translation>SlopeLab {version} 帮助</translation>
    </message>
    <message>
        <source>Results</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>This step</source>
        <translation>本步计算</translation>
    </message>
    <message>
        <source>Answer</source>
        <translation>结论</translation>
    </message>
    <message>
        <source>Predict</source>
        <translation>预测</translation>
    </message>
    <message>
        <source>More tabs</source>
        <translation>更多标签页</translation>
    </message>
    <message>
        <source>y = {formula} + noise</source>
        <translation>y = {formula} + 噪声</translation>
    </message>
    <message>
        <source>Shape</source>
        <translation>形状</translation>
    </message>
    <message>
        <source>The true curve, which the fit tries to find.</source>
        <translation>真实的曲线，也就是拟合想要找到的那一条。</translation>
    </message>
    <message>
        <source>Rows</source>
        <translation>行数</translation>
    </message>
    <message>
        <source>More rows keep the ones that are there.</source>
        <translation>增加行数时，已有的行保持不变。</translation>
    </message>
    <message>
        <source>Noise</source>
        <translation>噪声</translation>
    </message>
    <message>
        <source>The standard deviation of the scatter round the true curve.</source>
        <translation>各点偏离真实曲线的标准差。</translation>
    </message>
    <message>
        <source>Outliers</source>
        <translation>离群点</translation>
    </message>
    <message>
        <source>How many rows lie far above the rest.</source>
        <translation>有多少行远远高于其他行。</translation>
    </message>
    <message>
        <source>Sample</source>
        <translation>样本</translation>
    </message>
    <message>
        <source>The random seed. Another one draws other points from the same curve.</source>
        <translation>随机种子。换一个，就从同一条曲线重新抽取一批点。</translation>
    </message>
    <message>
        <source>A task, or your answer. It is saved with the project and printed in the report.</source>
        <translation>可以写题目，也可以写你的解答。笔记随项目保存，并会印在报告中。</translation>
    </message>
    <message>
        <source>Start this step again</source>
        <translation>重做这一步</translation>
    </message>
    <message>
        <source>The step before</source>
        <translation>上一步</translation>
    </message>
    <message>
        <source>Skip this step</source>
        <translation>跳过这一步</translation>
    </message>
    <message>
        <source>Leave the lesson</source>
        <translation>退出课程</translation>
    </message>
    <message>
        <source>Your guess: {guess}</source>
        <translation>你的猜测：{guess}</translation>
    </message>
    <message>
        <source>Something else was changed too.</source>
        <translation>还有别的设置或数据被改动了。</translation>
    </message>
    <message>
        <source>The answer: {answer}</source>
        <translation>答案：{answer}</translation>
    </message>
    <message>
        <source>You guessed right: {guess}</source>
        <translation>猜对了：{guess}</translation>
    </message>
    <message>
        <source>Not what you expected. The answer: {answer}</source>
        <translation>和你想的不一样。答案是：{answer}</translation>
    </message>
    <message>
        <source>Go on</source>
        <translation>下一步</translation>
    </message>
    <message>
        <source>Next lesson</source>
        <translation>下一课</translation>
    </message>
    <message>
        <source>Finish</source>
        <translation>完成</translation>
    </message>
    <message>
        <source>Show the next one</source>
        <translation>显示下一条</translation>
    </message>
    <message>
        <source>{at} of {count}</source>
        <translation>{at} / {count}</translation>
    </message>
    <message>
        <source>The mean squared error, its square root, and the mean absolute error.</source>
        <translation>均方误差、均方根误差和平均绝对误差。</translation>
    </message>
    <message>
        <source>Move the line to make the errors as small as you can.</source>
        <translation>移动直线，让误差尽量小。</translation>
    </message>
    <message>
        <source>Options</source>
        <translation>选项</translation>
    </message>
    <message>
        <source>How to descend: scaling, optimiser, batches, speed.</source>
        <translation>下降方式：特征缩放、优化器、批量和速度。</translation>
    </message>
    <message>
        <source>stable below {limit}</source>
        <translation>小于 {limit} 时稳定</translation>
    </message>
    <message>
        <source>The learning rate: how far each step goes. Too small crawls, and too large overshoots.</source>
        <translation>学习率决定每一步走多远：太小则收敛缓慢，太大则越过最小值点。</translation>
    </message>
    <message>
        <source>The largest stable α follows from the data. Exceed it to see descent diverge.</source>
        <translation>α 的稳定上限由数据决定，超过它就会发散。</translation>
    </message>
    <message>
        <source>How many epochs Train runs, and how many more Continue adds. An epoch is one pass over the rows.</source>
        <translation>点击“训练”或“继续”时训练多少轮。把所有样本用过一遍，就是一轮。</translation>
    </message>
    <message>
        <source>Auto</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>Let α and the iterations follow the data, so that Train converges.</source>
        <translation>根据数据自动选择 α 和迭代次数，使训练收敛。</translation>
    </message>
    <message>
        <source>no fixed limit</source>
        <translation>没有固定上限</translation>
    </message>
    <message>
        <source>Slow</source>
        <translation>慢速</translation>
    </message>
    <message>
        <source>Watch</source>
        <translation>适中</translation>
    </message>
    <message>
        <source>Fastest</source>
        <translation>最快</translation>
    </message>
    <message>
        <source>Standardising centres each term and divides it by its SD. Decorrelating also takes out what the terms share, which makes the bowl round. Results stay in the table&apos;s units.</source>
        <translation>标准化把每一项减去均值再除以标准差。去相关还会去掉各项共有的部分，使碗形变圆。结果仍用表格的单位。</translation>
    </message>
    <message>
        <source>Momentum keeps some of its speed. AdaGrad, RMSProp and Adam size each coefficient&apos;s step.</source>
        <translation>动量法保留一部分惯性；AdaGrad、RMSProp 和 Adam 为每个系数分别调整步长。</translation>
    </message>
    <message>
        <source>The rows behind each step. 1 is stochastic descent, and 0 means all rows.</source>
        <translation>每一步所用的样本数。1 即随机梯度下降，0 表示全部样本。</translation>
    </message>
    <message>
        <source>The same seed shuffles the rows the same way, so that runs repeat.</source>
        <translation>种子相同，打乱行的方式就相同，训练可以重现。</translation>
    </message>
    <message>
        <source>Shrinks α as the run goes on: epoch k uses α / (1 + decay·(k − 1)).</source>
        <translation>让 α 逐轮减小：第 k 轮的学习率是 α / (1 + 衰减·(k − 1))。</translation>
    </message>
    <message>
        <source>Speed</source>
        <translation>速度</translation>
    </message>
    <message>
        <source>How long a run takes on screen. It never changes the result.</source>
        <translation>训练动画的快慢，不影响结果。</translation>
    </message>
    <message>
        <source>The model on show, in the table&apos;s units.</source>
        <translation>当前显示的模型，单位与表格一致。</translation>
    </message>
    <message>
        <source>Try again</source>
        <translation>重试</translation>
    </message>
    <message>
        <source>Show the row</source>
        <translation>查看该行</translation>
    </message>
    <message>
        <source>More options</source>
        <translation>更多选项</translation>
    </message>
    <message>
        <source>Degree, weights, loss, penalty and validation.</source>
        <translation>次数、权重、损失函数、正则化和验证集。</translation>
    </message>
    <message>
        <source>None</source>
        <translation>无</translation>
    </message>
    <message>
        <source>1 fits a line, 2 a parabola, and so on.</source>
        <translation>1 为直线，2 为抛物线，依此类推。</translation>
    </message>
    <message>
        <source>Without it, the line must pass through the origin.</source>
        <translation>没有截距时，直线必须过原点。</translation>
    </message>
    <message>
        <source>Weights</source>
        <translation>权重</translation>
    </message>
    <message>
        <source>A column that says how much each row counts, such as its number of people.</source>
        <translation>指定一列作为样本权重，例如每一行代表的人数。</translation>
    </message>
    <message>
        <source>Loss</source>
        <translation>损失函数</translation>
    </message>
    <message>
        <source>Threshold δ</source>
        <translation>阈值 δ</translation>
    </message>
    <message>
        <source>Errors beyond δ, in y&apos;s units, count as outliers. 0 lets it follow the data.</source>
        <translation>误差超过 δ（单位与 y 相同）就按离群值处理。填 0 则由数据自动确定。</translation>
    </message>
    <message>
        <source>Huber&apos;s loss is a straight line beyond δ, so an outlier pulls no harder than δ.</source>
        <translation>Huber 损失在 δ 之外是直线，所以离群点的拉力不超过 δ。</translation>
    </message>
    <message>
        <source>Penalty</source>
        <translation>正则化</translation>
    </message>
    <message>
        <source>Ridge shrinks every coefficient, and lasso sets some to 0. Both curb over-fitting.</source>
        <translation>岭回归让所有系数变小，Lasso 让部分系数变为 0。两者都能抑制过拟合。</translation>
    </message>
    <message>
        <source>Strength λ</source>
        <translation>强度 λ</translation>
    </message>
    <message>
        <source>The larger λ is, the smaller the coefficients and the flatter the curve.</source>
        <translation>λ 越大，系数越小，曲线越平。</translation>
    </message>
    <message>
        <source>On scaled terms</source>
        <translation>作用于缩放后的项</translation>
    </message>
    <message>
        <source>Penalise the coefficients of standardised terms, so that units make no difference.</source>
        <translation>对标准化后各项的系数施加正则项，这样单位不影响结果。</translation>
    </message>
    <message>
        <source>The lasso works with plain descent only, so the optimiser is now Plain.</source>
        <translation>Lasso 不能搭配其他优化器，已改用“梯度下降”。</translation>
    </message>
    <message>
        <source>Classical</source>
        <translation>普通</translation>
    </message>
    <message>
        <source>Robust, HC1</source>
        <translation>稳健（HC1）</translation>
    </message>
    <message>
        <source>Robust, HC3</source>
        <translation>稳健（HC3）</translation>
    </message>
    <message>
        <source>Clustered</source>
        <translation>聚类</translation>
    </message>
    <message>
        <source>Standard errors are clustered by {name}: {count} clusters, so the tests have {df} df.</source>
        <translation>标准误按 {name} 聚类：共 {count} 个聚类，所以检验的自由度为 {df}。</translation>
    </message>
    <message>
        <source>With so few clusters, the intervals are only rough.</source>
        <translation>聚类这么少时，区间只是粗略的。</translation>
    </message>
    <message>
        <source>Clustered errors need a column to cluster by, with two or more values, and a model that does not simply fit each cluster by itself.</source>
        <translation>聚类标准误需要一个至少有两个取值的聚类列，而且模型不能只是逐个拟合各聚类。</translation>
    </message>
    <message>
        <source>Validation %</source>
        <translation>验证集 %</translation>
    </message>
    <message>
        <source>Rows to keep out of the fit, to see how well it predicts new ones.</source>
        <translation>留出一部分行不参与拟合，用来检验模型对新数据的预测效果。</translation>
    </message>
    <message>
        <source>Split seed</source>
        <translation>划分种子</translation>
    </message>
    <message>
        <source>Another seed holds out other rows.</source>
        <translation>换一个种子，留出的行也不同。</translation>
    </message>
    <message>
        <source>Std. errors</source>
        <translation>标准误</translation>
    </message>
    <message>
        <source>Robust errors stay right when the spread of y differs from row to row.</source>
        <translation>存在异方差时，稳健标准误仍然可靠。</translation>
    </message>
    <message>
        <source>Cluster by</source>
        <translation>聚类依据</translation>
    </message>
    <message>
        <source>Rows with the same value in this column, such as one city&apos;s, may err together.</source>
        <translation>此列取值相同的行（例如同一城市的各行）的误差可以相关。</translation>
    </message>
    <message>
        <source>A name for this model</source>
        <translation>模型名称</translation>
    </message>
    <message>
        <source>Keep this model</source>
        <translation>保留此模型</translation>
    </message>
    <message>
        <source>Keep its terms and options. It is fitted again whenever the table changes.</source>
        <translation>保留模型的各项和选项。表格改动后会自动重新拟合。</translation>
    </message>
    <message>
        <source>Kept models</source>
        <translation>已保留的模型</translation>
    </message>
    <message>
        <source>Model {number}</source>
        <translation>模型 {number}</translation>
    </message>
    <message>
        <source>Not kept yet</source>
        <translation>当前（未保留）</translation>
    </message>
    <message>
        <source>Rename</source>
        <translation>重命名</translation>
    </message>
    <message>
        <source>Use this model</source>
        <translation>使用此模型</translation>
    </message>
    <message>
        <source>Move left</source>
        <translation>左移</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>The model {name} is removed.</source>
        <translation>已移除模型 {name}。</translation>
    </message>
    <message>
        <source>Copy the exact equation with every digit</source>
        <translation>复制保留全部位数的精确方程</translation>
    </message>
    <message>
        <source>Confidence level</source>
        <translation>置信水平</translation>
    </message>
    <message>
        <source>For the intervals, the bands and the predictions.</source>
        <translation>用于置信区间、置信带和预测区间。</translation>
    </message>
    <message>
        <source>Predict takes up to 10,000 lines at a time. Paste fewer.</source>
        <translation>预测一次最多接受 10,000 行，请少粘贴一些。</translation>
    </message>
    <message>
        <source>Values to predict from</source>
        <translation>用于预测的取值</translation>
    </message>
    <message>
        <source>Type or paste {names}, a line for each prediction.</source>
        <translation>输入或粘贴 {names}，每行预测一次。</translation>
    </message>
    <message>
        <source>* stands for every group in turn.</source>
        <translation>* 依次代表每个组。</translation>
    </message>
    <message>
        <source>Show the answers</source>
        <translation>显示答案</translation>
    </message>
    <message>
        <source>Each run is listed here. Pin runs to compare them on the plots.</source>
        <translation>每次训练都列在这里。固定多条记录即可在图中比较。</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>比较</translation>
    </message>
    <message>
        <source>Use its settings</source>
        <translation>沿用设置</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>训练记录</translation>
    </message>
    <message>
        <source>Pin</source>
        <translation>固定</translation>
    </message>
    <message>
        <source>A pinned run stays on the plots.</source>
        <translation>固定后，这条记录会一直显示在图上。</translation>
    </message>
    <message>
        <source>Training…</source>
        <translation>正在训练…</translation>
    </message>
    <message>
        <source>Converged at epoch {epoch}</source>
        <translation>第 {epoch} 轮收敛</translation>
    </message>
    <message>
        <source>{outcome}, J = {cost}</source>
        <translation>{outcome}，J = {cost}</translation>
    </message>
    <message>
        <source>Not comparable: {standing}</source>
        <translation>不可比：{standing}</translation>
    </message>
    <message>
        <source>J = {cost} after {done}</source>
        <translation>{done}后 J = {cost}</translation>
    </message>
    <message>
        <source>Half the mean squared error: what descent makes smaller.</source>
        <translation>损失函数，即均方误差的一半，梯度下降要使它变小。</translation>
    </message>
    <message>
        <source>The sum of squared errors, Σ(ŷ − y)².</source>
        <translation>残差平方和 Σ(ŷ − y)²。</translation>
    </message>
    <message>
        <source>The variation in the fitted values, Σ(ŷ − ȳ)².</source>
        <translation>回归平方和 Σ(ŷ − ȳ)²。</translation>
    </message>
    <message>
        <source>The variation in y, Σ(y − ȳ)².</source>
        <translation>总平方和 Σ(y − ȳ)²。</translation>
    </message>
    <message>
        <source>1 − SSE/SST: 1 is a perfect fit, and below 0 is worse than the mean of y.</source>
        <translation>决定系数 1 − SSE/SST：1 为完全吻合，小于 0 则还不如 y 的均值。</translation>
    </message>
    <message>
        <source>How much the estimate would vary from one sample to another.</source>
        <translation>换一个样本时，估计值大约会变动多少。</translation>
    </message>
    <message>
        <source>The estimate divided by its standard error.</source>
        <translation>估计值除以其标准误。</translation>
    </message>
    <message>
        <source>The chance of so strong a result if there were really no effect.</source>
        <translation>假如实际上没有效应，出现这样或更极端结果的概率。</translation>
    </message>
    <message>
        <source>How much overlap with the other terms inflates this one&apos;s variance.</source>
        <translation>方差膨胀因子：与其他项的共线性使该系数的方差扩大的倍数。</translation>
    </message>
    <message>
        <source>The size of a typical error, in the units of y.</source>
        <translation>残差的典型大小，单位与 y 相同。</translation>
    </message>
    <message>
        <source>How many rows lie under their prediction.</source>
        <translation>有多少行低于其预测值。</translation>
    </message>
    <message>
        <source>What it would take to lift those rows to their prediction.</source>
        <translation>把这些行补到预测值所需的总额。</translation>
    </message>
    <message>
        <source>Copy the table</source>
        <translation>复制表格</translation>
    </message>
    <message>
        <source>{name} takes a number from {low} to {high}, not {cell}.</source>
        <translation>{name}须为 {low} 到 {high} 之间的数，不能是{cell}。</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Progress</source>
        <translation>进度</translation>
    </message>
    <message>
        <source>The results on show are from before the last change.</source>
        <translation>当前显示的是上次更改之前的结果。</translation>
    </message>
    <message>
        <source>The exact fit to {count} rows.</source>
        <translation>精确解，基于 {count} 行数据。</translation>
    </message>
    <message>
        <source>Training with {settings}…</source>
        <translation>正在训练（{settings}）…</translation>
    </message>
    <message>
        <source>The data or the model has changed, so the trained line is out of date.</source>
        <translation>数据或模型已改变，需要重新训练。</translation>
    </message>
    <message>
        <source>Train again</source>
        <translation>重新训练</translation>
    </message>
    <message>
        <source>Paused at epoch {epoch} of {last}.</source>
        <translation>已暂停于第 {epoch} 轮，共 {last} 轮。</translation>
    </message>
    <message>
        <source>Epoch {epoch}: {done} of {count} batches done. Step takes the next one.</source>
        <translation>第 {epoch} 轮：共 {count} 批，已完成 {done} 批。点击“单步”走下一批。</translation>
    </message>
    <message>
        <source>Ready. α is past the stable limit: click Train to watch it diverge.</source>
        <translation>α 已超过稳定上限，点击“训练”会看到发散。</translation>
    </message>
    <message>
        <source>Ready: click Train. With {obstacle}, the epochs needed cannot be foretold.</source>
        <translation>请点击“训练”。使用{obstacle}时，无法预先算出需要多少轮。</translation>
    </message>
    <message>
        <source>Ready, but this would need over 10 million epochs. {reason}</source>
        <translation>按当前设置，需要 1000 万轮以上才能收敛。{reason}</translation>
    </message>
    <message>
        <source>Ready: click Train. With these settings it converges in {epochs}.</source>
        <translation>请点击“训练”。按当前设置，{epochs}即可收敛。</translation>
    </message>
    <message>
        <source>The column to predict from.</source>
        <translation>用来预测的列（自变量）。</translation>
    </message>
    <message>
        <source>Remove this x</source>
        <translation>移除这个 x</translation>
    </message>
    <message>
        <source>The group that the others are compared with.</source>
        <translation>其他各组都与这一组比较。</translation>
    </message>
    <message>
        <source>Reference level</source>
        <translation>参照组</translation>
    </message>
    <message>
        <source>vs {level}</source>
        <translation>参照：{level}</translation>
    </message>
    <message>
        <source>vs the first</source>
        <translation>参照：第一组</translation>
    </message>
    <message>
        <source>linear</source>
        <translation>一次</translation>
    </message>
    <message>
        <source>degree {power}</source>
        <translation>{power} 次</translation>
    </message>
    <message>
        <source>An interaction lets the effect of one x depend on the other.</source>
        <translation>有了交互项，一个 x 的效应可以随另一个 x 而变。</translation>
    </message>
    <message>
        <source>Remove this interaction</source>
        <translation>移除这个交互项</translation>
    </message>
    <message>
        <source>Add an x or an interaction</source>
        <translation>添加 x 或交互项</translation>
    </message>
    <message>
        <source>The column to predict.</source>
        <translation>要预测的列（因变量）。</translation>
    </message>
    <message>
        <source>Interaction</source>
        <translation>交互项</translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation>时间轴</translation>
    </message>
    <message>
        <source>Drag to see any epoch of the run in every panel.</source>
        <translation>拖动即可在所有面板中查看任意一轮。</translation>
    </message>
    <message>
        <source>Move point</source>
        <translation>移动点</translation>
    </message>
    <message>
        <source>Add point</source>
        <translation>添加点</translation>
    </message>
    <message>
        <source>Moved {row}: {changes}.</source>
        <translation>已移动{row}：{changes}。</translation>
    </message>
    <message>
        <source>Added row {row}: {cells}.</source>
        <translation>已添加第 {row} 行：{cells}。</translation>
    </message>
    <message>
        <source>More</source>
        <translation>更多</translation>
    </message>
    <message>
        <source>Show everything</source>
        <translation>显示全部</translation>
    </message>
    <message>
        <source>Export this plot</source>
        <translation>导出此图</translation>
    </message>
    <message>
        <source>Maximise or restore</source>
        <translation>最大化或还原</translation>
    </message>
    <message>
        <source>Working…</source>
        <translation>正在计算…</translation>
    </message>
    <message>
        <source>Rows deleted: {count}.</source>
        <translation>已删除 {count} 行。</translation>
    </message>
    <message>
        <source>“Edit points” is off, so the plots leave the table as it is.</source>
        <translation>“编辑数据点”未开启，图上的操作不会改动表格。</translation>
    </message>
    <message>
        <source>Switch it on</source>
        <translation>开启</translation>
    </message>
    <message>
        <source>Change λ</source>
        <translation>更改 λ</translation>
    </message>
    <message>
        <source>Change the model</source>
        <translation>更改模型</translation>
    </message>
    <message>
        <source>Fitting…</source>
        <translation>正在拟合…</translation>
    </message>
    <message>
        <source>Cancelled.</source>
        <translation>已取消。</translation>
    </message>
    <message>
        <source>Nothing was pasted: the copy was still being made.</source>
        <translation>未粘贴：当时仍在复制。</translation>
    </message>
    <message>
        <source>That was not done, because rows or columns were still moving. Do it again.</source>
        <translation>该操作未执行，因为当时行或列仍在移动。请重新操作。</translation>
    </message>
    <message>
        <source>Something unexpected went wrong.</source>
        <translation>发生了意外错误。</translation>
    </message>
    <message>
        <source>Unsaved work is not protected from a crash. {reason}</source>
        <translation>无法自动备份，程序崩溃时未保存的内容会丢失。{reason}</translation>
    </message>
    <message>
        <source>Delete runs</source>
        <translation>删除训练记录</translation>
    </message>
    <message>
        <source>Choosing learning rates…</source>
        <translation>正在选择学习率…</translation>
    </message>
    <message>
        <source>Edit figures</source>
        <translation>编辑图形</translation>
    </message>
    <message>
        <source>Runs deleted: {count}.</source>
        <translation>已删除 {count} 条记录。</translation>
    </message>
    <message>
        <source>{name} is gone, so y is now {y} and x is {x}.</source>
        <translation>{name}已不在表中，现在 y 是{y}，x 是{x}。</translation>
    </message>
    <message>
        <source>Add row</source>
        <translation>添加行</translation>
    </message>
    <message>
        <source>Edit cell</source>
        <translation>编辑单元格</translation>
    </message>
    <message>
        <source>Use rows</source>
        <translation>使用行</translation>
    </message>
    <message>
        <source>Leave rows out</source>
        <translation>排除行</translation>
    </message>
    <message>
        <source>Leave it as it is</source>
        <translation>保持原样</translation>
    </message>
    <message>
        <source>Data table</source>
        <translation>数据表</translation>
    </message>
    <message>
        <source>Insert column</source>
        <translation>插入列</translation>
    </message>
    <message>
        <source>Stack columns</source>
        <translation>堆叠列</translation>
    </message>
    <message>
        <source>Sort</source>
        <translation>排序</translation>
    </message>
    <message>
        <source>Column name</source>
        <translation>列名</translation>
    </message>
    <message>
        <source>Find</source>
        <translation>查找</translation>
    </message>
    <message>
        <source>Replace with</source>
        <translation>替换为</translation>
    </message>
    <message>
        <source>Enter finds the next, and Shift+Enter the one before.</source>
        <translation>按 Enter 查找下一个，按 Shift+Enter 查找上一个。</translation>
    </message>
    <message>
        <source>Whole cell</source>
        <translation>单元格完全匹配</translation>
    </message>
    <message>
        <source>This column only</source>
        <translation>仅限本列</translation>
    </message>
    <message>
        <source>Replace all</source>
        <translation>全部替换</translation>
    </message>
    <message>
        <source>Find next</source>
        <translation>查找下一个</translation>
    </message>
    <message>
        <source>Not found</source>
        <translation>未找到</translation>
    </message>
    <message>
        <source>Cells replaced: {count}</source>
        <translation>已替换 {count} 个单元格</translation>
    </message>
    <message>
        <source>What the exact fit predicts for the row.</source>
        <translation>精确解对这一行的预测值。</translation>
    </message>
    <message>
        <source>Predicted</source>
        <translation>预测值</translation>
    </message>
    <message>
        <source>As if {choice}</source>
        <translation>假设为 {choice}</translation>
    </message>
    <message>
        <source>The row&apos;s prediction as if {choice}.</source>
        <translation>假设 {choice} 时该行的预测值。</translation>
    </message>
    <message>
        <source>{y} less the prediction: below 0, the row lies under the model.</source>
        <translation>{y} 减去预测值：小于 0 表示该行低于模型。</translation>
    </message>
    <message>
        <source>Gap</source>
        <translation>差额</translation>
    </message>
    <message>
        <source>{y} divided by the prediction: 0.9 is 10% under it.</source>
        <translation>{y} 除以预测值：0.9 表示比预测低 10%。</translation>
    </message>
    <message>
        <source>Ratio</source>
        <translation>比值</translation>
    </message>
    <message>
        <source>Count {count}   Sum {total}   Mean {mean}</source>
        <translation>计数 {count}   求和 {total}   平均值 {mean}</translation>
    </message>
    <message>
        <source>Click to sort the table by it.</source>
        <translation>单击可按此列排序。</translation>
    </message>
    <message>
        <source>The row lacks a value, or is in a group that the fit has not seen.</source>
        <translation>这一行缺少某个值，或属于拟合时没有出现过的组。</translation>
    </message>
    <message>
        <source>Each row&apos;s prediction, gap and ratio</source>
        <translation>每一行的预测值、差额和比值</translation>
    </message>
    <message>
        <source>Formula</source>
        <translation>公式</translation>
    </message>
    <message>
        <source>Apply</source>
        <translation>应用</translation>
    </message>
    <message>
        <source>New column</source>
        <translation>新列</translation>
    </message>
    <message>
        <source>Use only the rows where</source>
        <translation>只使用满足条件的行</translation>
    </message>
    <message>
        <source>Filter rows</source>
        <translation>筛选行</translation>
    </message>
    <message>
        <source>Edit formula</source>
        <translation>编辑公式</translation>
    </message>
    <message>
        <source>New formula column</source>
        <translation>新建公式列</translation>
    </message>
    <message>
        <source>For example: year = 2024 and city &lt;&gt; &quot;Beijing&quot;</source>
        <translation>例如：年份 = 2024 and 城市 &lt;&gt; &quot;北京&quot;</translation>
    </message>
    <message>
        <source>For example: ln(pay), or if(years &gt;= 10, &quot;senior&quot;, &quot;junior&quot;)</source>
        <translation>例如：ln(月薪)，或 if(工龄 &gt;= 10, &quot;资深&quot;, &quot;初级&quot;)</translation>
    </message>
    <message>
        <source>{passing} of {count} rows pass.</source>
        <translation>{count} 行中有 {passing} 行符合条件。</translation>
    </message>
    <message>
        <source>Rows with no value: {count}. Row {row}: {reason}</source>
        <translation>有 {count} 行没有值。第 {row} 行：{reason}</translation>
    </message>
    <message>
        <source>formula</source>
        <translation>公式</translation>
    </message>
    <message>
        <source>number</source>
        <translation>数字</translation>
    </message>
    <message>
        <source>date</source>
        <translation>日期</translation>
    </message>
    <message>
        <source>Untick a row to leave it out of the fit without deleting it.</source>
        <translation>取消勾选某一行，它就不参与拟合，但不会被删除。</translation>
    </message>
    <message>
        <source>Edit formula…</source>
        <translation>编辑公式…</translation>
    </message>
    <message>
        <source>Turn into plain values</source>
        <translation>转为普通值</translation>
    </message>
    <message>
        <source>Filter</source>
        <translation>筛选</translation>
    </message>
    <message>
        <source>Filter rows by a formula…</source>
        <translation>用公式筛选行…</translation>
    </message>
    <message>
        <source>Clear the filter</source>
        <translation>清除筛选</translation>
    </message>
    <message>
        <source>Numbers</source>
        <translation>数字</translation>
    </message>
    <message>
        <source>Dates</source>
        <translation>日期</translation>
    </message>
    <message>
        <source>Text, as groups</source>
        <translation>文本（作为分组）</translation>
    </message>
    <message>
        <source>Read as</source>
        <translation>读取为</translation>
    </message>
    <message>
        <source>Point, as in 1,234.5</source>
        <translation>句点，如 1,234.5</translation>
    </message>
    <message>
        <source>Comma, as in 1.234,5</source>
        <translation>逗号，如 1.234,5</translation>
    </message>
    <message>
        <source>Decimal mark</source>
        <translation>小数点符号</translation>
    </message>
    <message>
        <source>Date order</source>
        <translation>日期顺序</translation>
    </message>
    <message>
        <source>Read it automatically again</source>
        <translation>恢复自动识别</translation>
    </message>
    <message>
        <source>Missing marks</source>
        <translation>缺失值标记</translation>
    </message>
    <message>
        <source>such as -99; n.s.</source>
        <translation>如 -99; 不详</translation>
    </message>
    <message>
        <source>Cells that mean no value, separated by ;. Enter applies them.</source>
        <translation>表示没有值的内容，用分号隔开，按 Enter 应用。</translation>
    </message>
    <message>
        <source>Import {name}</source>
        <translation>导入 {name}</translation>
    </message>
    <message>
        <source>Comma</source>
        <translation>逗号</translation>
    </message>
    <message>
        <source>Semicolon</source>
        <translation>分号</translation>
    </message>
    <message>
        <source>Tab</source>
        <translation>制表符</translation>
    </message>
    <message>
        <source>Spaces</source>
        <translation>空格</translation>
    </message>
    <message>
        <source>Leave out hidden rows</source>
        <translation>排除隐藏的行</translation>
    </message>
    <message>
        <source>Sheet</source>
        <translation>工作表</translation>
    </message>
    <message>
        <source>Encoding</source>
        <translation>编码</translation>
    </message>
    <message>
        <source>Separator</source>
        <translation>分隔符</translation>
    </message>
    <message>
        <source>Header row (0 for none)</source>
        <translation>表头行（0 表示无）</translation>
    </message>
    <message>
        <source>Corrected: it is empty in the source. Right-click to put that back.</source>
        <translation>已更正：数据源中此单元格为空。右键单击可恢复。</translation>
    </message>
    <message>
        <source>Corrected: the source has {cell}. Right-click to put that back.</source>
        <translation>已更正：数据源中为{cell}。右键单击可恢复。</translation>
    </message>
    <message>
        <source>This row is unticked, so the fit leaves it out.</source>
        <translation>该行未勾选，不参与拟合。</translation>
    </message>
    <message>
        <source>The filter leaves this row out.</source>
        <translation>这一行不符合筛选条件。</translation>
    </message>
    <message>
        <source>Add a row</source>
        <translation>添加一行</translation>
    </message>
    <message>
        <source>Delete the selected rows</source>
        <translation>删除所选的行</translation>
    </message>
    <message>
        <source>Next unused</source>
        <translation>下一个未用行</translation>
    </message>
    <message>
        <source>Go to the next row that the fit leaves out.</source>
        <translation>转到下一个不参与拟合的行。</translation>
    </message>
    <message>
        <source>Next corrected</source>
        <translation>下一处更正</translation>
    </message>
    <message>
        <source>Go to the next cell that differs from the source.</source>
        <translation>转到下一个与数据源不同的单元格。</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>修改</translation>
    </message>
    <message>
        <source>Filter: {formula}</source>
        <translation>筛选：{formula}</translation>
    </message>
    <message>
        <source>{count} corrected</source>
        <translation>{count} 处更正</translation>
    </message>
    <message>
        <source>Row {row} is left out. {reason}</source>
        <translation>第 {row} 行不参与拟合。{reason}</translation>
    </message>
    <message>
        <source>Values to use</source>
        <translation>要使用的值</translation>
    </message>
    <message>
        <source>(no value)</source>
        <translation>（空值）</translation>
    </message>
    <message>
        <source>Tick all</source>
        <translation>全选</translation>
    </message>
    <message>
        <source>Untick all</source>
        <translation>全不选</translation>
    </message>
    <message>
        <source>A join needs --on, with --join or --join-sheet.</source>
        <translation>连接需要 --on，以及 --join 或 --join-sheet。</translation>
    </message>
    <message>
        <source>This project has no source. Name the file with --join.</source>
        <translation>此项目没有数据源。请用 --join 指定文件。</translation>
    </message>
    <message>
        <source>{name} is not a workbook, so it has no sheets.</source>
        <translation>{name} 不是工作簿，没有工作表。</translation>
    </message>
    <message>
        <source>{name} (deleted)</source>
        <translation>{name}（已删除）</translation>
    </message>
    <message>
        <source>New columns: {names}.</source>
        <translation>新增的列：{names}。</translation>
    </message>
    <message>
        <source>The source no longer has {name}. It stays, empty, since a formula or the filter uses it.</source>
        <translation>数据源中已没有{name}。由于公式或筛选条件用到它，该列保留为空列。</translation>
    </message>
    <message>
        <source>{cell} was corrected from {was} to {now}, but the source now has {theirs}, which is used.</source>
        <translation>{cell}曾由{was}更正为{now}，但数据源中现在是{theirs}，已采用数据源的值。</translation>
    </message>
    <message>
        <source>{cell} was corrected from {was} to {now}, but that row is not found in the source.</source>
        <translation>{cell}曾由{was}更正为{now}，但在数据源中找不到该行。</translation>
    </message>
    <message>
        <source>New rows: {count}.</source>
        <translation>新增 {count} 行。</translation>
    </message>
    <message>
        <source>Rows gone: {count}.</source>
        <translation>减少 {count} 行。</translation>
    </message>
    <message>
        <source>The data is the same as before.</source>
        <translation>数据与之前相同。</translation>
    </message>
    <message>
        <source>Corrections that still hold: {count}.</source>
        <translation>{count} 处更正仍然有效。</translation>
    </message>
    <message>
        <source>More corrections that no longer hold: {count}.</source>
        <translation>另有 {count} 处更正不再有效。</translation>
    </message>
    <message>
        <source>Columns gone: {names}.</source>
        <translation>不再存在的列：{names}。</translation>
    </message>
    <message>
        <source>Rows that you had left out are not found ({count}): {rows}. Check whether they are among the new rows.</source>
        <translation>找不到你排除过的 {count} 行：{rows}。请检查它们是否在新增的行中。</translation>
    </message>
    <message>
        <source>Rows in which you had typed are not found ({count}): {rows}.</source>
        <translation>找不到你输入过内容的 {count} 行：{rows}。</translation>
    </message>
    <message>
        <source>The source now has rows that you had added ({count}), and its cells are used: {rows}.</source>
        <translation>你添加过的 {count} 行现已出现在数据源中，已采用数据源的单元格：{rows}。</translation>
    </message>
    <message>
        <source>New in {name}: {labels}.</source>
        <translation>{name}中新增：{labels}。</translation>
    </message>
    <message>
        <source>No longer in {name}: {labels}.</source>
        <translation>{name}中不再有：{labels}。</translation>
    </message>
    <message>
        <source>Changed cells: {count}, such as {cell}, from {was} to {now}.</source>
        <translation>有 {count} 个单元格发生变化，例如 {cell}由{was}变为{now}。</translation>
    </message>
    <message>
        <source>{column} of {row}</source>
        <translation>{row} 的{column}</translation>
    </message>
    <message>
        <source>the source&apos;s row {number}</source>
        <translation>数据源第 {number} 行</translation>
    </message>
    <message>
        <source>The source no longer has any of this table&apos;s columns.</source>
        <translation>数据源中已没有此表的任何一列。</translation>
    </message>
    <message>
        <source>The stack cannot be made again: the source has none of its columns.</source>
        <translation>无法再次堆叠：数据源中没有任何一个被堆叠的列。</translation>
    </message>
    <message>
        <source>The join with {file} cannot be done again: one side no longer has its key, {name}.</source>
        <translation>无法再次与 {file} 连接：其中一方已没有键列{name}。</translation>
    </message>
    <message>
        <source>No value of {key} is found under {other_key} in {file}.</source>
        <translation>在 {file} 的{other_key}列中找不到{key}的任何值。</translation>
    </message>
    <message>
        <source>There is no column but the key in {file}.</source>
        <translation>{file} 中除键列之外没有其他列。</translation>
    </message>
    <message>
        <source>Joined from {file} on {key}: {names}.</source>
        <translation>已按{key}从 {file} 连接：{names}。</translation>
    </message>
    <message>
        <source>Keys there that no row uses: {keys}.</source>
        <translation>该表中未被任何行用到的键：{keys}。</translation>
    </message>
    <message>
        <source>A key may stand in only one row of {file}, but {name} repeats {keys}.</source>
        <translation>每个键在 {file} 中只能占一行，但{name}中有重复：{keys}。</translation>
    </message>
    <message>
        <source>Remove a kept model</source>
        <translation>移除已保留的模型</translation>
    </message>
    <message>
        <source>Join another sheet or file</source>
        <translation>连接其他工作表或文件</translation>
    </message>
    <message>
        <source>Another file…</source>
        <translation>其他文件…</translation>
    </message>
    <message>
        <source>Key in this table</source>
        <translation>本表的键</translation>
    </message>
    <message>
        <source>Key in the other</source>
        <translation>另一表的键</translation>
    </message>
    <message>
        <source>Each row gets the cells of the other&apos;s row with the same key.</source>
        <translation>每一行会得到另一表中键相同的那一行的单元格。</translation>
    </message>
    <message>
        <source>{count} of {total} rows get cells from it.</source>
        <translation>{total} 行中有 {count} 行能从中得到数据。</translation>
    </message>
    <message>
        <source>It has nothing for {keys}.</source>
        <translation>其中没有{keys}的数据。</translation>
    </message>
    <message>
        <source>The terms are too nearly collinear to find the penalised minimum. Put the penalty on scaled terms, raise λ, or lower the degree.</source>
        <translation>各项过于接近共线，无法求出带正则项的最小值。请让正则项作用于缩放后的项、增大 λ 或降低次数。</translation>
    </message>
    <message>
        <source>Auto has decorrelated the terms, which does not move the minimum; standardised, they would need over 20,000 epochs.</source>
        <translation>“自动”已对各项去相关，这不会改变最小值；若只做标准化，需要超过 20,000 轮。</translation>
    </message>
    <message>
        <source>Quantile τ</source>
        <translation>分位数 τ</translation>
    </message>
    <message>
        <source>About this share of the rows lies under the line: 0.5 is the median, and 0.25 is P25.</source>
        <translation>大约这一比例的行位于直线下方：0.5 是中位数，0.25 是 P25。</translation>
    </message>
    <message>
        <source>Quantile</source>
        <translation>分位数</translation>
    </message>
    <message>
        <source>The quantile loss fits a percentile. At τ = 0.5 it is half the absolute error, and fits the median.</source>
        <translation>分位数损失拟合一个百分位数。τ = 0.5 时它是绝对误差的一半，拟合的是中位数。</translation>
    </message>
    <message>
        <source>After stacking, {rows} rows come from only {count} values of {name}. The standard errors count each row as new evidence, so they can be far too small or too large.</source>
        <translation>堆叠后，{rows} 行只来自{name}的 {count} 个取值。标准误把每一行都当作新的证据，所以可能严重偏小或偏大。</translation>
    </message>
    <message>
        <source>Cluster the errors by {name}</source>
        <translation>按{name}聚类标准误</translation>
    </message>
    <message>
        <source>Bars are {level}% intervals</source>
        <translation>横线为 {level}% 区间</translation>
    </message>
    <message>
        <source>Effect on {y}, %</source>
        <translation>对 {y} 的效应，%</translation>
    </message>
    <message>
        <source>Effect on {y}</source>
        <translation>对 {y} 的效应</translation>
    </message>
    <message>
        <source>Intervals</source>
        <translation>区间</translation>
    </message>
    <message>
        <source>{name} has over 50 different values, too many to be groups.</source>
        <translation>{name}有 50 个以上不同的值，太多了，不能作为分组。</translation>
    </message>
    <message>
        <source>As they are</source>
        <translation>保持原样</translation>
    </message>
    <message>
        <source>As if</source>
        <translation>假设</translation>
    </message>
    <message>
        <source>Predict every row as if it were of one group, such as pay by the men&apos;s line.</source>
        <translation>假设每一行都属于同一组来预测，例如按男性的线计算工资。</translation>
    </message>
    <message>
        <source>Effect of</source>
        <translation>关注的因素</translation>
    </message>
    <message>
        <source>The x that the headline, and the report, are about.</source>
        <translation>结论和报告所针对的 x。</translation>
    </message>
    <message>
        <source>By group</source>
        <translation>分组</translation>
    </message>
    <message>
        <source>Any column with up to 50 different values. It need not be an x.</source>
        <translation>任何不超过 50 个不同值的列，不必是 x。</translation>
    </message>
    <message>
        <source>Choose the plots and pages to present.</source>
        <translation>选择要演示的图形和页面。</translation>
    </message>
    <message>
        <source>Show</source>
        <translation>显示</translation>
    </message>
</context>
</TS>
