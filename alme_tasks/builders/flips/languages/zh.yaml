# Mandarin. docs/flips.md explains the format. A traditional sentence is simplified first.
# Tags in capitals are jieba's parts of speech. Jieba joins some short phrases, which `split` cuts.
version: 1
tokeniser: jieba
split: >-
  (?x) (?<=^第?[一二两三四五六七八九十百千万]+)(?=(?:[个位名本张把条件次只家座辆台岁年天点杯瓶双块元米层种届部所间份场首篇项片粒笔周针]|块钱|公里|分钟|小时|个月|本书|个人)$)
  | (?<=^(?:很|太|最|较|挺|极|非常))(?=(?:[大小高低长短多少好快慢冷热贵远近忙难重轻强弱]|高兴|喜欢)$)
  | (?<=^(?:今天|明天|昨天|每天))(?=..)
  | (?<=^[新旧])(?=[卡鞋车书]$) | (?<=^[门灯窗])(?=[开关]$) | (?<=^[左右])(?=[腿手脚眼耳肩臂膝]$)
  | (?<=^[一二三四五六七八九十]+)(?=号$) | (?<=^[一二三四五六七八九十]+月)(?=.) | (?<=^不)(?=在家$)
  | (?<=^[还])(?=[没]) | (?<=^想)(?=[开去买要看吃]$) | (?<=^[大小])(?=(?:箱子|房间|盒子)$) | (?<=^没)(?=[去来吃喝买看到带]$)
  | (?<=^[我你他她这那])(?=[是在有要想会能去]$)
  | (?<=^不)(?=(?:是|会|能|想|在|去|来|吃|喝|喜欢|知道|好|大|高|多|远|难|疼|痛|同意|需要|满意)$)
  | (?<=^[吃喝买去看来到开关])(?=[了过着])
  | (?<=^[吃喝][了过])(?=.)
  | (?<=^[吃喝])(?=(?:咖啡|茶|牛奶|啤酒|肉|鱼|药)$) | (?<=^元)(?=[到给]$)
  | (?<=^[汤水茶菜饭天路门包车])(?=[太很不][热冷烫远近重轻大小贵]$) | (?<=^[汤水茶菜饭天路门包车][太很不])(?=[热冷烫远近重轻大小贵]$)

inflections:
  n: 鞋|车|书|房子|衣服|手机|电脑|版本|家具
  drink: 水|咖啡|茶|牛奶
  k: "|十|百|千|万"
  tens: 十一|十二|十三|十四|十五|十六|十七|十八|十九
  week: 星期~|周~|礼拜~

words:
  measure: 个 位 名 本 张 把 条 件 次 只 家 座 辆 台 岁 年 天 点 杯 瓶 双 块 元 米 层 种 届 部 所 间 份 场 首 篇 项 公里 分钟
    片 粒 笔 针 块钱 小时 个月 本书 个人 人 倍 公斤 月 日 号 楼 周 点钟 万 亿 % 平方公里 美元 厘米
  pronoun: 这所 这家 这张 这种 这本 我 你 他 她 它 我们 你们 他们 她们 它们 咱们 您 这 那 这里 那里 这个 那个 这些
  kin: 爸爸 妈妈 哥哥 姐姐 弟弟 妹妹 儿子 女儿 孩子 爷爷 奶奶 丈夫 妻子 朋友 同事 医生 护士 老师
  degree: 很 太 非常 比较 较 最 挺 真 特别 十分 相当 极 更 有点 这么 那么
  modal: 会 能 想 喜欢 知道 需要 可以 应该 愿意 认识 同意 相信 明白 记得 懂 爱 支持 属于 包括 允许 适合 打算 了解 接受 存在 重视 担心 害怕 满意 同情 欢迎
    承认 赞成 信任 理解 符合 包含 提供 收费 擅长 习惯 能够 敢 肯 想要 推荐 建议
  action: 去 来 吃 喝 买 卖 看 用 住 抽烟 吃饭 喝酒 开车 上班 上学 工作 回家 说 参加 开会 开门 下雨 回来 营业 出发 出门 休息
    上课 还款 付款 过敏 疼 痛 咳嗽 发烧
    做饭 修 玩 学 学习 写 读 听 唱 教 洗 穿 坐 跑步 游泳 睡觉 关门 发高烧
  deed: 买 卖 吃 喝 看 去 来 到 写 做 带 参加 收到 找到 看到 听到 完成 通过 获得 得到 接受 离开 见 学 付 转 丢 取 存 交 寄 付款 转账 收 订 想 扣 出
    预约 取消 发烧 申请 签 打 开 还款 入选 当选 成功
    睡 洗 修 借 拿 换 送 带来 赢
  order: 取消 冻结 关闭 打开 关 开 删除 修改 发送 联系 通知 使用 告诉 打电话 转账 扣款
  negator: 不~ 没~ 未~ 无~ 非 别 并非 并不 并未 从未 毫无 从不 绝不 尚未 决不
  # Words that a sentence can hold only while it is affirmative, and only while it is negative.
  affirmative: 已 已经 都 也 还 就 才 只 又 曾 曾经 正 正在 刚 仍 仍然 均 皆 亦 则 约 大约 共 主要 一些 有些 甚至 之一 等 而 但 但是 却 便 即 最 很多 许多 其中 各 多
  negative: 任何 什么 谁 都 也 还 再 并 从 从来 根本 一点 丝毫 绝 决 毫 而是 而 但 但是 只 只是 才 就 怎么 太 那么 多少 却 除非 否则 以外 甚至 几乎 完全 仍 仍然 一直 始终 尚 虽 虽然 已 所以 因此 如果 要是 至今 过多
  asking: 吗 呢 吧 么 什么 谁 哪 哪里 怎么 为什么 难道 是否 是不是 有没有
  traditional: ~[們這個來說為國學時會對沒後與於經長東開關見電車書買賣語]~

tables:
  numbers:
    - 三+k / 四+k / 五+k
    - 六+k / 七+k / 八+k / 九+k
    - 两 > 三 / 四
    - 二十 / 三十
    - 两百|两千|两万 > 三百|三千|三万
    - 一百|一千|一万 > 两百|两千|两万
    - 十 / 十一 / 十二
    - 十三 / 十四 / 十五 / 十六
    - 十七 / 十八 / 十九
    - 二+tens > 十一|十二|十三|十四|十五|十六|十七|十八|十九
    - 三+tens > 二+tens
    - 四+tens / 五+tens / 六+tens
    - 七+tens / 八+tens / 九+tens
  ordinals: [第二 / 第三 / 第四 / 第五, 第六 / 第七 / 第八 / 第九 / 第十]
  # One syllable: an adjective only after a word of degree.
  short: [大 / 小, 高 / 低, 长 / 短, 多 / 少, 快 / 慢, 冷 / 热, 远 / 近, 重 / 轻, 强 / 弱, 厚 / 薄, 深 / 浅,
    宽 / 窄, 胖 / 瘦, 新 / 旧, 早 / 晚, 软 / 硬, 粗 / 细, 亮 / 暗, 忙 / 闲, 好 > 差, 差 > 好, 贵 > 便宜, 难 > 容易,
    矮 > 高, 脏 > 干净, 穷 > 富, 甜 / 苦]
  adjectives: [便宜 > 昂贵, 昂贵 > 便宜, 容易 / 困难, 简单 / 复杂, 安全 / 危险, 干净 > 脏, 高兴 / 难过, 开心 / 伤心,
    快乐 / 痛苦, 漂亮 / 难看, 美丽 / 丑陋, 好吃 / 难吃, 好喝 / 难喝, 好听 / 难听, 好看 > 难看, 安静 / 吵闹, 聪明 / 愚蠢,
    年轻 / 年老, 富裕 / 贫穷, 温暖 / 寒冷, 炎热 > 寒冷, 干燥 / 潮湿, 正确 / 错误, 有趣 / 无聊, 勇敢 / 胆小,
    勤奋 / 懒惰, 积极 / 消极, 乐观 / 悲观, 强大 / 弱小, 宽敞 / 狭窄, 清晰 / 模糊,
    发达 / 落后, 热情 / 冷淡, 熟悉 / 陌生, 合法 / 非法, 明亮 / 昏暗, 柔软 / 坚硬, 严重 / 轻微, 丰富 / 贫乏]
  attributes: [新+n / 旧+n, 热+drink > 冰+drink, 冰+drink > 热+drink, 冷水 > 热水, 大型 / 小型,
    大房子 / 小房子, 好消息 / 坏消息, 好人 / 坏人, 红色 / 蓝色 / 绿色 / 黄色, 黑色 / 白色, 大量 / 少量,
    东部 / 西部, 南部 / 北部, 东侧 / 西侧, 左侧 / 右侧, 左边 / 右边, 公立 / 私立, 开着 / 关着]
  times:
    - 一+week / 二+week / 三+week / 四+week / 五+week
    - 六+week / 日+week
    - 星期天 > 星期六
    - 明天 / 后天
    - 昨天 / 前天
    - 明年 / 后年
    - 去年 / 前年
    - 今晚 / 明晚
    - 昨晚 > 前天晚上
    - 上午 / 下午
    - 早上 / 晚上
    - 早晨 / 傍晚
    - 清晨 > 傍晚
    - 中午 / 半夜
    - 白天 / 夜间
    - 春天 / 秋天
    - 夏天 / 冬天
    - 春季 / 秋季
    - 夏季 / 冬季
    - 上周 / 上个月
    - 下周 / 下个月
    - 每天 / 每周
    - 每月 / 每年
    - 每日 > 每周
    - 周末 / 工作日
    - 年初 / 年底
    - 月初 / 月底
    - 上半年 / 下半年
    - 次年 / 翌年 > 同年
    - 次日 / 翌日 > 当天
  months: [一月 / 三月 / 四月 / 五月 / 六月, 二月 > 三月, 七月 / 八月 / 九月 / 十月 / 十一月 / 十二月]

patterns:
  nominal: <pronoun>|<N~>|<T>|<J>|<S>|<F>|<R>|<VN>|的|该|左|右|每天|日|们|包|包裹&!<affirmative>|<asking>|<degree>|<negator>|<modal>|其|此|于|尤其|可|有的
  opening: <stop> ( 你好|您好|是的|对不起|医生|喂 ，|, / 是 的 ，|, )?
  subject: "@opening @nominal+"
  person: "@opening <T>* ( <pronoun>&!这~|那~ 的? <kin>? / <kin> 们? ) <T>|每天*"

idioms:
  - ( 早上|晚上|下午|上午|中午 好 / 十 万 八千里 / 两 回事|码事|下子 / 三 天 两头 / 第三 世界|方|产业 / 第二 天 / 第二 次 世界~ )
  - ( 不 是 <word>* 就是|而是 / 不能 不 / 不 知 不 觉 / 没有 办法|关系|想到 / 红色 革命|政权 / 绿色 食品|发展|能源 / 白色 恐怖 / 黑色 幽默 )
  - ( 都|这么 这么? 大 了 / ~色 和|或|与|、 ~色 )
  - ( <ordinals> 大~ / 大 西部 / 北部|南部 湾|分馆 )
  - 《 !》* 》

# The first is a sentence that mixes the two scripts. The second is a definition
# of a species, which is all names.
skip: [<traditional>, "~科 <word>* ~属|~属下"]

guards:
  number_swap:
    not_after: [<M>&!<months>|月, <digits>|~零|~〇|几|数|<NR>|<NS>|<NZ>|<NT>, <M> <measure>? 至|到|或|、]
    not_before: [<measure>? 至|到|或|、 <M>]
    unless: [分别|和 <word>+ 两, "[十四五八]大~", 与|及|、 <word>+ 两|三|四]
  adjective_swap:
    not_before: [<NR>|<NZ>|<NT>|大学|学院|公司|大猩猩|群岛]
    not_after: [<A>]
    unless: [使得|因此|所以|因为|由于|导致|类似|像|但|但是|却|起名|得名|命名|故名|名为|名叫]
  negation_add:
    unless: [<negator>|<asking>|<question>|<affirmative>]
  negation_remove:
    after: [<word>]
    not_after: ["<negator>|<negative> !<stop>*", 的|有|存在]
    not_before: ["!<stop>* <negator>|<negative>|<asking>|<question>|了|的话"]

rules:
  number_swap:
    - {swap: [二十 > 十九], before: [点|点钟]}
    - {swap: numbers, before: [<measure>], unless: [~十~&!十~ 点|点钟], not_before: [年|月|日|号, <measure> 是]}
    - {swap: numbers, before: [年], not_after: [<N~>|<T>|^|于|在]}
    - {swap: ordinals, before: [<measure>], not_before: [天], unless: [首~|续~]}
    - {swap: [一 > 两], after: [有|要|买|订|吃|需要 了?], before: [个|名|位|张|片|辆|间|杯|瓶|本|台 <N>|<kin>], not_after: [没|只|还|也|都|拥|<R>&!<pronoun> 有], not_before: [<word>* ，|、|的]}
    - {match: <digits>, to: "$1:nearby", before: [<measure>]}
    - {match: <digits>, to: "$1:nearby", after: [是], before: [<stop>]}
    - {swap: numbers, after: [<months>], before: [号|日], match: "!三十~"}

  adjective_swap:
    - {swap: short, after: [<degree>], before: [<edge>|了|啊|吗], not_after: [<degree> <degree>]}
    - {swap: [大 / 小, 高 / 低, 长 / 短, 强 / 弱, 快 / 慢, 冷 / 热], after: [<degree>&!极], before: [的 <N~>], not_before: [的 进展|成就|成功|贡献|建筑~|山~|楼|大楼|塔|人]}
    - {swap: short, match: "!多|少|早|晚|好", after: [不], before: [<edge>]}
    - {swap: adjectives, after: [<degree>], before: [<edge>|的|了|啊|吗]}
    - {swap: adjectives, match: "!便宜", after: [不], before: [<edge>]}
    - {swap: adjectives, match: <A>&!干净|富裕|丰富|明亮|积极|强大, before: [的 <N>]}
    - {swap: attributes, match: "!开|关|开着|关着", not_before: [的? 地区]}
    - {swap: [开着 / 关着], before: [<edge>|呢]}
    - {swap: [新 / 旧], after: [<measure>|的|<stop>], before: [<N>|卡], not_before: [<NS>|中国|时代|社会|废~|遗~]}
    - {swap: [大 / 小], after: [<numbers>|一 <measure>], before: [箱子|房间|盒子|桌子|杯子|包|袋子|问题|错误]}
    - {swap: [左 / 右], before: [腿|手|脚|眼|耳|肩|臂|膝], unless: ["左~ ... 右~", "右~ ... 左~"]}
    - {swap: [厉害 > 轻], after: [~得 很], before: [<edge>]}
    - {swap: [有效 / 无效], after: [是|已经|仍然|<N~>], before: [的? <edge>]}
    - {swap: [阳性 / 阴性, 良性 / 恶性, 急性 / 慢性], not_before: [循环|竞争]}

  time_swap:
    - {swap: times, unless: [起床|早餐|早饭|晚饭|日出|日落], not_after: [和|与|谢], not_before: [足球~|俱乐部|电视~|日报|新闻|一度|一|<NZ>|<NT>], match: "!每天|每日"}
    - {swap: times, match: 每天|每日, not_before: [<T>|<times>|新闻|邮报|电讯~|<NZ>|<NT>|<numbers>|<digits>]}
    - {swap: months, after: [~年|农历|于|在|到|是|^|<pronoun>], not_before: [<N>|三十~|31]}
    - {swap: [今天 > 昨天, 今年 > 去年], before: [<word>* <deed> 了, <word>* 没], unless: [昨天|去年]}
    - {swap: [今天 > 明天, 今年 > 明年], not_after: [在|于|是|即|为], unless: [了|过|没~|已~|明天|明年|到|至|的|真|仍~|着|一带|位于|属~]}
    - {swap: [分钟 / 小时], after: [<numbers>|<digits>]}
    - {swap: [天 > 周], after: [<numbers>|<digits>]}
    - {swap: [饭前 / 饭后]}
    - {swap: [星期 > 月], after: [<numbers> 个]}

  negation_add:
    - {match: 请 <order>, to: 请不要$2, after: [<stop>]}
    - {match: 过敏|满意|感兴趣, to: 不$1, after: ["@subject 对 @nominal+"], before: [<edge>]}
    - {match: 要, to: 不要, after: ["<stop> 我|我们"], before: [<numbers> <measure>, 这~|那~]}
    - {match: 很|非常 疼|痛|厉害|累|饿|渴|烫, to: 不$2, after: ["@subject", "@subject ~得"], before: [<edge>]}
    - {match: <deed> 了, to: 没$1, after: ["@subject ( 给 <pronoun> )?"], before: [<numbers> <measure> <word>? <word>? <edge>]}
    - {match: 开门|关门|营业|出发|上班|休息|开会|上课|下雨, to: 不$1, after: ["@subject ( <numbers> 点 )?"], before: [<edge>], unless: [昨~|前天|去年|上周]}
    - {match: 是, to: 不是, after: ["@subject", "<stop> <pronoun> 的 <word>"], before: [<word>], not_before: [由|在|因为|为了|指|以|从|来自|使用|用]}
    - {match: 有 一 <measure>, to: 没有, after: ["@person"], before: [( <word> 的 )? <word> <edge>]}
    - {match: 有, to: 没有, after: ["@subject ( <numbers> 点 )?"], before: [<N~>|<VN>|预约 <N~>? <edge>]}
    - {match: 有, to: 没有, after: ["@person", "@subject 里|上"], before: [<numbers> <measure> <N~> <edge>]}
    - {swap: [可以 > 不能], after: ["@subject"], not_before: [<word>* 了|的 <edge>, 说|称|被]}
    - {match: 应该, to: 不应该, after: ["@person"], not_before: [是|会|有|能, <word>* 了|的 <edge>]}
    - {match: 很|非常? <modal>&!可以|应该, to: 不$2, after: ["@subject"], not_before: [<word>* 了|的 <edge>, 了|过|着|的]}
    - {match: 很|非常 <short>|<adjectives>|<A>, to: 不$2, after: ["@subject"], before: [<edge>]}
    - {match: <deed> 了 ( 一 <measure> )?, to: 没$1, after: ["@subject"], not_before: [<M>|<numbers>, <word>* 了]}
    - {match: <deed> 过, to: 没$1$2, after: ["@person"], not_before: [<word>* 了|<M>]}
    - {match: 发烧|发高烧 了?, to: 没$1, after: ["@person"], before: [<stop>]}
    - {match: 在, to: 没在, after: ["@person"], before: [<N~>|<S>|<F>* <action> <stop>]}
    - {swap: [头疼 > 头不疼, 头痛 > 头不痛], after: ["@person"], before: [<stop>]}
    - {match: 开|关 着, to: 没$1$2, after: ["@subject"], before: [<edge>]}
    - {match: 在|在家, to: 不$1, after: ["@person"], before: [<N~>|<S>|<R>|<F>* <edge>]}
    - {match: <action>&!发高烧|发烧, to: 不$1, after: ["@person"], not_before: [<word>* 了|过|着|的|得, <word>* <M>&!<numbers>], unless: [昨~|前天|去年|上周]}

  negation_remove:
    - {match: ( 不要 / 别 / 不 要 ) <order>, to: $2, after: [<stop> 请]}
    - {match: 还 没|没有 <deed> ( <N>* ), to: 已经$3$4了, after: ["@subject"], before: [<edge>]}
    - {match: 不 <modal>|是|在|<action>, to: $2, not_after: [是|要|会|能], unless: [不 听|说|看|用|学|修|教 <edge>]}
    - {swap: [不能 > 能, 不会 > 会, 不是 > 是, 不想 > 想, 不同意 > 同意, 不喜欢 > 喜欢, 不需要 > 需要, 不可以 > 可以, 不允许 > 允许, 不包括 > 包括, 不属于 > 属于, 不存在 > 存在, 不在家 > 在家], before: [<word>]}
    - {swap: [无法 > 能够], before: [<V>]}
    - {swap: [听不见 > 听得见, 看不见 > 看得见, 听不懂 > 听得懂, 看不懂 > 看得懂, 睡不着 > 睡得着, 找不到 > 找得到, 打不开 > 打得开, 收不到 > 收得到], after: ["@subject"]}
    - {match: 不 在家, to: $2, after: ["@subject"]}
    - {match: 没|没有 <V>&!~到|<modal>|办法|关系, to: $2了, after: ["@subject"], before: [<N> <stop>, <stop>]}
    - {swap: [不敢 > 敢, 不知道 > 知道, 不明白 > 明白, 不愿意 > 愿意, 不应该 > 应该, 不支持 > 支持, 不适合 > 适合], after: ["@subject"], before: [<word>]}
    - {match: 不 <V>, to: $2, after: ["@nominal"], before: [<N~>|<R>+ <edge>]}
    - {match: ( 并不 / 并 不 ) <A>|<adjectives>, to: 很$2, after: ["@subject"], before: [<edge>]}
    - {match: ( 并不 / 并 不 ) 是|<modal>, to: $2, after: ["@subject"], not_before: [<word>* 完全|总|所有|很|一定]}
    - {swap: [并非 > 是, 并不是 > 是], after: ["@subject"], not_before: [<word>* 完全|总|所有|很|一定|如此]}
    - {match: ( 尚未 / 还 未 / 还未 ) <V>, to: 已经$2, after: ["@subject"]}
    - {swap: [不多 > 很多, 不大 > 很大, 不高 > 很高, 不远 > 很远], after: ["@nominal"], before: [<stop>]}
    - {match: 不 <short>|<adjectives>, to: 很$2, after: ["@nominal"], before: [<edge>]}
    - {swap: [没有 > 有], before: [<N> <N>? <edge>]}
    - {match: 没|没有 <deed> 过, to: $2$3}
    - {match: 没|没有 <deed>, to: $2了, before: [<edge>, <N~>+ <edge>]}

values:
  numbers: [两 > 三, 二 > 三, 三 / 四, 四 / 七, 五 / 九, 六 / 九, 七 / 八, 十 > 二十, 一百 / 七百,
    一千 / 七千, 一万 / 七万]
  digits: [一 / 七, 幺 > 八, 零 / 六, 二 / 八]
  before_digits: ['(?:号码|[卡账单尾编机]号|邮编|验证码|密码|电话|[四六]位)\D{0,3}']
  not_before: ['的?(?:纸币|硬币|钞票|大钞)']
