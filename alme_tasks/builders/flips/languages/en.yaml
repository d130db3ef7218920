# English. docs/flips.md explains the format.
version: 1

joins:
  sounds: ['(?!uni[qvtfo]|use|usu|eu|one\b)[aeiou]|honest|hour|8|1[18]\b']
  forms: a|an

inflections:
  ed: "|s|ed"
  d: "|s|d"
  es: "|es|ed"
  y: y|ies|ied
  s: "|s"
  units: -one|-two|-three|-four|-five|-six|-seven|-eight|-nine

forms:
  verb: base third past

words:
  verb:
    - +ed need want work open start call help look play walk talk ask answer wait stay
      visit order accept return remain seem belong contain cover expect explain follow happen
      join kill learn listen offer own rain remember report respond sign sound succeed support
      trust turn clean cook check count deliver enjoy enter exist fail fill lock
      pick print pull record request allow appear attend book confirm connect collect
      consist depend develop earn end exceed follow interest last laugh mention paint park
      perform point present prevent protect recommend repair represent rent shout suggest
    - +ed add affect arrest assist attack attempt avoid block board boil borrow bother
      burn cash claim climb complain contact convert correct cough credit cross debit demand
      deposit destroy develop discover doubt download email employ explain export faint fasten
      fear gain hand heal import inform inherit inject insist install intend jump kick kiss
      land lift limit load mail mark matter obtain perform post press protest
      refund register reject renew repeat respect rest restart review select sneeze suffer
      suspect test text thank treat vomit warn weigh
    - +d achieve acknowledge activate admire advise announce approve argue arrange authorize
      authorise bake blame cause celebrate challenge compare complete damage deactivate declare
      decline decrease delete deserve diagnose disable dispute donate enable exchange exercise
      expire feature force graduate guarantee hire ignore injure insure issue manage measure
      operate organize participate phone place prescribe promote prove purchase raise reduce
      refuse release replace reschedule reserve resolve retire schedule settle struggle translate
      update upgrade vote wave welcome ache breathe
    - +es access process crash search switch establish punish guess
    - +y cop den identif notif qualif suppl verif var
    - +d like love live hate use arrive agree believe change close care decide describe hope
      include improve increase invite move notice prepare produce promise provide receive
      recognize recognise remove require serve share smile smoke solve survive taste charge
      approve continue create dance die escape examine hesitate involve realize save
    - +es watch wash finish reach miss pass push touch fix match discuss publish
    - +y tr carr worr stud marr repl cr appl hurr
    - +ed vacuum iron pack unpack unlock adopt adjust alter assign attach bark bloom
      chew comb consult cool decay defend depart detect disappear disconnect drain
      edit entertain extend float flood fold gather harm hunt interrupt
      invent invest knock leak melt overheat peel pour
      pray predict recall recover refill reflect remind resign retain roll
      sail scream shock snow spell surround swallow transport trigger upload
      water yell
    - +d postpone accuse amuse analyse analyze assume behave bounce calculate capture chase combine
      compete compose confuse contribute cure cycle decorate define divide divorce encourage estimate
      evaluate explode explore fade generate hike illustrate imagine indicate introduce
      investigate locate migrate observe oppose pause persuade practise preserve recycle
      relocate renovate rescue restore shave snore subscribe tolerate wipe
    - +es brush crush dress express flash launch mix polish punch relax scratch stretch vanish
    - +y bur dr empt fr justif modif occup rel satisf specif tid
    - >-
      jam|jams|jammed knit|knits|knitted scan|scans|scanned skip|skips|skipped slip|slips|slipped
      hug|hugs|hugged rob|robs|robbed jog|jogs|jogged chat|chats|chatted refer|refers|referred
      ring|rings|rang bite|bites|bit blow|blows|blew dig|digs|dug shake|shakes|shook sink|sinks|sank
      shine|shines|shone shoot|shoots|shot sweep|sweeps|swept tear|tears|tore repay|repays|repaid
      forgive|forgives|forgave hang|hangs|hung cut|cuts|- hit|hits|- shut|shuts|-
    - >-
      go|goes|went come|comes|came know|knows|knew think|thinks|thought see|sees|saw
      make|makes|made take|takes|took give|gives|gave get|gets|got find|finds|found
      tell|tells|told buy|buys|bought sell|sells|sold pay|pays|paid bring|brings|brought
      eat|eats|ate drink|drinks|drank sleep|sleeps|slept speak|speaks|spoke write|writes|wrote
      drive|drives|drove run|runs|ran leave|leaves|left meet|meets|met send|sends|sent
      feel|feels|felt hear|hears|heard keep|keeps|kept lose|loses|lost win|wins|won
      understand|understands|understood forget|forgets|forgot build|builds|built
      break|breaks|broke catch|catches|caught choose|chooses|chose fall|falls|fell fly|flies|flew
      grow|grows|grew hold|holds|held sing|sings|sang sit|sits|sat stand|stands|stood
      swim|swims|swam teach|teaches|taught throw|throws|threw wear|wears|wore spend|spends|spent
      begin|begins|began become|becomes|became stop|stops|stopped plan|plans|planned
      travel|travels|travelled cancel|cancels|cancelled show|shows|showed mean|means|meant
      transfer|transfers|transferred submit|submits|submitted admit|admits|admitted
      prefer|prefers|preferred drop|drops|dropped ship|ships|shipped occur|occurs|occurred
      withdraw|withdraws|withdrew lend|lends|lent steal|steals|stole freeze|freezes|froze
      bleed|bleeds|bled wake|wakes|woke ride|rides|rode rise|rises|rose draw|draws|drew
      fight|fights|fought lead|leads|led hide|hides|hid feed|feeds|fed owe|owes|owed
      have|has|had cost|costs|- read|reads|- hurt|hurts|- fit|fits|- put|puts|-
  participle: >-
    ~[a-df-z]ed agreed been gone done seen made taken given got found told bought sold paid brought
    eaten written driven left met sent felt heard kept lost won understood forgotten built broken
    caught chosen fallen grown held known spoken thrown worn spent begun become come read had said
    stolen frozen withdrawn lent slept drunk flown shown taught
  be: am is are was were
  modal: will would should could can
  auxiliary: am is are was were be been being have has had do does did will would shall should
    can could may might must
  pronoun: i you he she it we they
  object: me you him her it us them
  determiner: the a an my your his her our their its this that these those
  preposition: of in on at to for with from by about into over under after before through
    between without during against near around across behind upon like off up out down
  linker: and or but so because if when while as that which who whom whose what where why how
    than though although unless until till since whether
  negator: not no never nothing nobody none nowhere neither nor cannot hardly scarcely barely
    without seldom rarely ~n't
  # Words that a sentence can hold only while it is affirmative, and only while it is negative.
  affirmative: some something someone somebody somewhere somewhat somehow already still also too
    just almost nearly rather pretty fairly quite only even perhaps maybe probably certainly surely
    indeed sometimes often usually soon finally both several few little such all every each
    everything everyone everybody everywhere simply merely really actually then now again once
    suddenly quickly immediately absolutely utterly truly far more most less least yes instead
    plenty various
  negative: any anything anyone anybody anywhere anymore anyway ever yet either even much nor
    until till but only bother mind matter care dare afford stand bear help budge longer least
    slightest single necessarily quite exactly all wait seem worry long so too just though however
    stir utter wink blame deny doubt idea clue use wonder sure else whatever whether
  degree: very so too quite really rather pretty fairly extremely
  scale: hundred thousand million billion dozen
  unit: second seconds minute minutes hour hours day days week weeks month months year years
  speech: said says asked replied cried answered exclaimed added continued thought observed
    remarked shouted whispered muttered repeated
  thing:
    - +s car bike bag shirt coat jacket hat cap shoe sock skirt sweater suit tie towel blanket sheet
      pillow bed chair table sofa door wall floor roof room house building tower tree flower road
      street river lake pool book pen pencil paper envelope card folder cable wire button light lamp
      screen phone laptop cup mug bottle plate bowl ball dog cat horse bird boat ship van truck
      suitcase parcel package stone rope curtain carpet umbrella glove cloth fabric paint pill
      tablet eye apple meal drink shower bath oven engine radiator day morning evening summer winter
    - +s blouse boot belt wallet backpack bicycle motorbike taxi kitchen bathroom garden gate
      fence window desk cupboard fridge notebook balloon toy candle vase cake sandwich cushion rug
      jumper uniform helmet bridge
    - scarf sauce juice beer rice pizza
    - water coffee tea milk soup food bread weather wind sand grass hair skin dress box clothes
      trousers jeans luggage ice snow air
  person: mother father mum mom dad brother sister son daughter wife husband uncle aunt cousin
    grandmother grandfather friend neighbour neighbor colleague boss manager doctor nurse dentist
    teacher student driver patient customer baby child boy girl man woman dog cat
  body: arm leg knee hand foot ankle wrist elbow shoulder hip eye ear side lung kidney breast thumb
  countable: >-
    car card account appointment problem fever cough headache receipt reservation ticket job dog cat
    passport licence license phone password fee charge discount record limit bus train lift
    elevator mortgage loan allergy prescription answer reply signal key map pen
  mass: money time water food milk room hope evidence work parking insurance pain cash coffee tea
    sugar interest access electricity medication
  event: breakfast lunch dinner supper meals surgery work school midnight noon dark sunset sunrise
    christmas easter

tables:
  numbers:
    - two / three / four / five
    - six / seven / eight / nine
    - ten / eleven / twelve
    - thirteen / fourteen / fifteen / sixteen
    - seventeen / eighteen / nineteen
    - twenty / thirty / forty / fifty
    - sixty / seventy / eighty / ninety
    - twenty+units / thirty+units / forty+units / fifty+units
    - sixty+units / seventy+units / eighty+units / ninety+units
    - hundreds of / thousands of
    - millions of / billions of
    - twice > three times
  ordinals: [second / third / fourth / fifth, sixth / seventh / eighth / ninth / tenth,
    eleventh / twelfth / thirteenth / fourteenth / fifteenth,
    sixteenth / seventeenth / eighteenth / nineteenth / twentieth]
  dates: [2nd / 3rd / 4th / 5th, 6th / 7th / 8th / 9th / 10th, 11th / 12th / 13th / 14th / 15th,
    16th / 17th / 18th / 19th / 20th, 21st / 22nd / 23rd / 24th, 25th / 26th / 27th / 28th,
    29th / 30th / 31st > 28th, 1st > 2nd]
  # Antonyms that hold both before a noun and after "is".
  adjectives: [big / small, large > small, huge / tiny, enormous > tiny, good / bad, happy / sad,
    unhappy > happy, rich / poor, wealthy > poor, cheap / expensive, strong / weak, clean / dirty,
    easy / difficult, simple / complicated, complex > simple, beautiful / ugly, safe / dangerous,
    loud > quiet, noisy / quiet, slow / fast, long / short, high / low, young > old, new > old,
    modern / ancient, healthy / unhealthy, important / unimportant, useful / useless,
    pleasant / unpleasant, friendly / unfriendly, comfortable / uncomfortable, popular / unpopular,
    successful / unsuccessful, legal / illegal, visible / invisible, lucky / unlucky, polite / rude,
    honest / dishonest, interesting / boring, positive / negative, public / private,
    valid / invalid, correct / incorrect, brave / cowardly, clever / stupid,
    smart > stupid, excellent > terrible, terrible > wonderful, wonderful / horrible, awful > wonderful, cruel > kind,
    empty > full, guilty / innocent, permanent / temporary, internal / external, male / female,
    northern / southern, eastern / western, upper > lower, inner / outer, maximum / minimum,
    normal / abnormal, reliable / unreliable, stable / unstable, optimistic / pessimistic,
    delicious > disgusting, bigger / smaller, larger > smaller, older / younger, stronger / weaker,
    cheaper > more expensive, faster / slower, warmer / colder, taller / shorter, easier / harder,
    biggest / smallest, largest > smallest, oldest / youngest, highest / lowest, longest / shortest,
    strongest / weakest, best / worst, mild / severe, active / inactive,
    benign / malignant, regular / irregular, optional / mandatory,
    higher / lower, accurate / inaccurate, secure / insecure, convenient / inconvenient]
  # Antonyms that hold of a <thing>, and not in a figure of speech.
  physical: [hot / cold, warm > cold, wet / dry, thick / thin, wide / narrow, deep / shallow,
    heavy > light, tall > short, smooth / rough, soft > hard, bright / dark, sour > sweet,
    fresh > stale, red / blue / green / yellow, black / white, brown / grey, pink / purple]
  # Antonyms that hold only where they end the clause: "The shop is open."
  predicates: [open / closed, true / false, right / wrong, full > empty, old > new, early / late,
    alive / dead, awake / asleep, possible / impossible, available / unavailable, busy > free,
    single > married, sick / healthy, ill > well, hard > easy, better / worse, tired > rested,
    hungry / thirsty, present / absent, locked / unlocked, necessary / unnecessary, angry > calm,
    nervous > calm, sweet > sour, nice > nasty, common / rare, blocked > active, expired > valid,
    overdrawn > in credit, paid / unpaid, approved / declined, accepted / rejected,
    employed / unemployed, insured / uninsured, satisfied / dissatisfied, broken > intact,
    painful / painless, wise / foolish, online / offline, quiet > noisy]
  times:
    - Monday / Tuesday / Wednesday / Thursday / Friday / Saturday / Sunday
    - Mondays / Tuesdays / Wednesdays / Thursdays / Fridays / Saturdays / Sundays
    - January / February / April / June / July
    - September / October / November / December
    - morning / evening
    - mornings / evenings
    - afternoon > morning
    - afternoons > mornings
    - summer / winter
    - autumn > spring
    - noon / midnight
    - midday > midnight
    - sunrise / sunset
    - weekends / weekdays
    - tomorrow > today
    - to-morrow > to-day
    - yesterday > today
    - last week / last month / last year
    - next week / next month / next year
    - this week / this month / this year
    - every day / every week / every month / every year
    - at night > in the morning
    - at dawn / at dusk
    - daily / weekly / monthly
  months: [March > June, May > June, August > October]
  durations: [minutes / hours, days / weeks, months / years, seconds > minutes]
  contractions: [isn't > is, aren't > are, wasn't > was, weren't > were, won't > will, can't > can,
    cannot > can, couldn't > could, wouldn't > would, shouldn't > should, mustn't > must,
    hasn't > has, haven't > have, hadn't > had, shan't > shall]

patterns:
  content: <word>&!<auxiliary>|<pronoun>|<determiner>|<preposition>|<linker>|<negator>|<affirmative>|<object>|there|here|~'[smd]|~'[rv]e|~'ll
  opening:
    - <stop> "|“|‘|'? ( and|but|so|then|now|today|yesterday|tomorrow|well|oh ,? )?
    - <stop> in|on|at|last|next|this <word> <word>? ,
    - <stop> ( hello|hi|yes|okay|ok|doctor|actually / good morning|afternoon|evening ) ,
  noun_phrase:
    - the|my|your|his|her|our|their|its|this|these|those @content @content? @content? ( of|in <determiner>? @content @content? )?
    - "@content <capital>&!i*"
    - "<word>&!~ly|<base>|<determiner>|<linker>|<preposition>|<affirmative>|<auxiliary>|<pronoun>|<negator>|many ~s&!~'s|<auxiliary>|<determiner>|<linker>|<affirmative>|us|always"
  subject: ["@opening ( <pronoun>|this|that|there|these|those / @noun_phrase )"]
  # What follows may depend on the first clause's being true, and contradict its opposite.
  another_clause: <word>* ,|;|:|—|–|- <word>&!<speech>|<capital>|sir|my|please <word>&!<speech>
  asks: "!<stop>* <question>"
  last_days: 29|30|31|29th|30th|31st|twenty-ninth|thirtieth|thirty-first
  # More than one statement, of which the others may contradict this one's opposite.
  complex:
    - <word>&!mr|mrs|ms|dr|st <stop> <edge>* <word>
    - <word> ;|:|—|–|-|but|though|although|because|so|until <word> <word>
    - <word>{2} <word>&!<adjectives> , <word>&!<capital>|i <word>&!<speech>
    - <word>{3} , i <word>
    - ", <word>+ , <word>"
    - ( <word> <edge>* ){16}
  plan: will|won't|shall|~'ll|can|can't|cannot|must|need|needs|want|going|coming|leaving|open|closed|due|please|leaves|arrives|starts|appointment|meeting
  not_a_plan: [was|were|did|didn't|been|<past>|<participle>&!closed|come, yesterday|still|even]
  plain: <word>&!<negative>|<negator>|<linker>
  noun_start: <determiner>|<numbers>|<preposition>|some|many|several|such|have|has|had|need|want|like|~'s&!it's|he's|she's|that's
  copula:
    - ( getting|got|gets / came back / tested )
    - <be>|be|been|feel|feels|felt|look|looks|looked|seems|seemed|became|isn't|wasn't|aren't|it's|he's|she's|that's|i'm|~'re

idioms:
  - ( kick~ the bucket / spill~ the beans / hit|hits the road|sack|roof / bit|bite|bites the bullet|dust / ring|rings|rang a bell / cut|cuts corners / wait a second|minute|moment|sec )
  - ( broke|break|breaks the ice / cost|costs an arm / pull~ <determiner> leg / miss~ the boat / jump~ the gun / call~ it a day / piece of cake )
  - ( see what <pronoun> mean~ / oh|ah , i see / have|has here )
  - good morning|evening|afternoon|night|day|luck|bye|deal|many|heavens|god|lord|gracious|old|while|sake|will|sir|fellow|for|enough|lad|friend|friends|and|natured
  - for good|sure|long|short
  - as good|long|high|well|fast as
  - ( no / do|does|did <object>? ) good
  - <edge> very|so|too good|bad|well <edge>
  - ( bad|good <word>? and|or bad|good / black and|or white / rich and|or poor / hot and|or cold )
  - <adjectives>|<times>|old|day|night ,|and|or|nor|to|till|but <adjectives>|<times>|old|little|night
  - new year|years|year's|world|testament|moon
  - old age|days|times|fellow|boy|chap|friend|friends|school|enough
  - high school|schools|time|street|road|tide|priest|seas|spirits|noon|court|treason|tech
  - hot dog|dogs|spot|potato|chocolate|air
  - cold blood|feet|shoulder|war|sweat|turkey
  - red tape|herring|carpet|wine|cross|handed|blood
  - black night|hole|holes|market|sheep|box|magic|coffee|tea|eye|pepper
  - white lie|noise|wine|house|paper|flag|blood
  - ( blue moon|whale|cheese / green light|tea|energy / out of the blue )
  - big deal|bang|brother|sister|data|time|picture|day
  - small talk|hours|print|intestine|change|wonder
  - fast food|asleep|track
  - long ago|since|run|term|live|way|before|after|enough|last|story|face
  - short story|stories|cut|circuit|notice|of|while
  - deep breath|down|end|learning|sigh
  - sweet tooth|potato|potatoes|dreams|heart
  - happy birthday|new|hour|christmas|anniversary|holidays
  - heavy metal|metals|heart|sigh
  - ( done|do|does|did|work|works|worked wonders / ~est !<stop>* <adjectives>&~er )
  - ( best judge|part|thing|way|interest|interests / bad way|luck|time|temper / slow coach|motion / lower|higher animals|education|classes / good time|look|thing|reason|part|chance )
  - ( beggars|money|rome|leopard|leopards <word>? <negator> / in|for|after a short|long time|while / be quiet|good|nice|happy|safe|strong|brave / always best / hold|held water / lift|lifted a finger / cup of tea / rocket science / end of the world / <negator> <word>? <word>? fuss|bother|damn|toss|inch|word|thing|soul|penny )
  - ( poor hand|thing|fellow|man's / young age|folk / have|had a good / have a hope|chance|prayer / to be married / 100 %|percent / 24 hours a )
  - public holiday|holidays|house|opinion|domain|transport|transportation|health|relations|library
  - fresh start|water|air|look|idea|ideas|snow
  - best friend|friends|man|wishes|regards|of|practice|practices|seller
  - at|my|your|his|her|our|their best|worst
  - second hand|thought|thoughts|nature|best|world|cousin
  - third party|parties|world|degree|person
  - two cents|of|faced
  - <edge> all|that's right
  - ( lose|lost|take heart / can't|cannot be bothered / words can't|cannot / as if|though / high level / best of )
  - ( get|got off <degree>? easy / all the same / a pity|shame )
  - ( cloud nine / high five / sixth sense / eleventh hour / four seasons|corners / seven seas|deadly )
  - five senses
  - ( one|other|these|those|some days|day / day after|before tomorrow|yesterday )
  - ( you know|see <edge> / i mean|see|say <edge> / thank you / there you are|go / that is , )
  - can't|cannot|couldn't help|stand|wait|bear|believe|say|tell|think
  - could not help|stand|wait|bear|believe|say|tell|think

guards:
  number_swap:
    not_after: ["<capital>&!i|<times>", one and, "<numbers> to|and|,|—|–", <numbers>&!<ordinals>, <digits> -|–|to, between, or]
    not_before: ["<capital>&!i|<times>|<months>|<scale>|am|pm", or|to|and|-|–|— <numbers>|<digits>|one, first|one|<ordinals>&!second, second of|<edge>, digit|digits, <numbers>&!fifteen|thirty|forty-five, out of, past, "<word>+ ,|: <word>+ ,|and <word>"]
    unless: [both|pair|couple|twins, "once , twice"]
  adjective_swap:
    not_after: [how|as|however]
    not_before: [<capital>&!i, enough|yet, <word>* elder|latter|former]
    unless: ["@complex"]
  time_swap:
    not_after: ["<capital>&!i|<times>"]
    not_before: ["<capital>&!i|<times>|<months>"]
    # Not every month has its last days.
    unless: ["@last_days of? <times>|<months>", "<times>|<months> the? @last_days"]
  negation_add:
    not_after: ["<negator> !<stop>*"]
    not_before:
      - "@asks"
      - "!<stop>* <negator>|but|though|although|than"
      - <word>* some|something|someone|somebody|somewhere|somewhat|already|still|almost|nearly|rather|several|few|only|such|both|plenty|instead|indeed
      - <word>* too <edge>
      - "@another_clause"
      - <affirmative>|~ly&!early|friendly|ugly|lonely|too|every
      - every !<unit>|<times>|night
      - <word>? a little|bit
      - <word>* ,? and !<determiner>
      - <word>* so <word> that|as
      - <word>? <word>? , <word> ,|and
      - <word>* enough|better|many|again|~ly&!early|friendly|ugly|lonely|daily|weekly|monthly|family|july|supply|reply|apply
      - <word>* all over
      - <word>* in all <determiner>
      - <word>* at once|last|length
      - way|as
      - "<word>* , <word>&!<capital>|sir|my|please|<speech>|<pronoun>"
    unless: ["@complex"]
  negation_remove:
    not_after: ["<pronoun>|<determiner> <word>+ <pronoun>&!it <be>|<modal>?", "<negator>|who|which|if|why|unless|whether|hope|wish|even|still|just|simply|really|but|alas|afraid|unfortunately|nonsense|oh !<stop>*"]
    not_before: ["@asks", "!<stop>* <negator>|<negative>", "@another_clause", <word>* better|more|enough|because|and|or|may|might|life|unless|names, <word>* in <numbers>|a? <unit>|ages]
    unless: ["@complex"]

rules:
  number_swap:
    - swap: numbers
      not_after: [the|these|those|you|us|we|in <edge>?, <months>|<times>&<capital>&!~day]
      unless: [each other, one another, the other]
    - swap: numbers
      after: [the|these|those|in]
      unless: [each other, one another, the other]
      before: [<word>&!<preposition>|<auxiliary>|<linker>]
    - swap: ordinals
      after: [the|my|his|her|our|their|your]
      before: ["@content", of <times>|<months>]
      unless: [first]
    - {match: <digits>, to: "$1:nearby"}
    - {swap: dates, not_after: [<capital>&!<times>|<months>]}
    # One takes the singular, so the noun changes with the number.
    - match: one minute|hour|week|month|year|dollar|pound|euro|ticket|room|book|car|bag|cup|chair|table|seat|tablet|pill|card|account|night|brother|sister|son|daughter|payment
      to: two $2s
      after: [<verb>|for|in]
      before: [<edge>|<preposition>|<determiner>|<times>|every|ago|please]
      unless: [it|another|other|who|which]
    - {swap: [one child > two children, one person > two people], after: [<verb>|for], before: [<edge>]}
    - {swap: [once > twice], before: [a|per <unit>, daily]}

  adjective_swap:
    - {swap: [left / right], after: [<determiner>], before: [<body>], unless: ["left ... right", "right ... left"]}
    - {swap: [acute / chronic], before: [pain|illness|disease|condition|infection|bronchitis]}
    - {swap: [high / low, higher / lower], before: [fever|blood|price|prices|rate|rates|interest|fee|fees|temperature|risk|speed|quality|dose|income|cost|costs|wall|ceiling|score|limit|cholesterol|rent]}
    - {swap: [strong / weak], before: [coffee|tea|signal|wind|password|pulse|current|team|man|economy|evidence|smell]}
    - {swap: [married > single], after: ["@opening ( <pronoun> am|is|are / i'm|he's|she's )"], before: [<stop>]}
    - swap: [old > young]
      before: [man|men|woman|women|lady|ladies|people|gentleman|couple|dog|horse|soldier]
    - swap: [old > new]
      after: [<determiner>]
      before: ["@content"]
      not_before: [~ance|~ence|~ness|memory|memories|saying|story|soul|maid|thing|sinner|rascal|boy|girl|man's]
    - {swap: physical, after: ["@noun_start <degree>|<adjectives>?", <stop>, <verb>], before: [<thing>]}
    - swap: physical
      after: ["( <thing>|it|this|that|they @copula / it's|that's ) not? <degree>|still?"]
      before: [<edge>|today|outside|here|now|in]
    - swap: [tall / short, hot / cold]
      after: ["@copula not? <degree>?"]
      before: [<edge>]
    - {swap: [tall > short], before: [man|men|woman|women|boy|girl]}
    - swap: [poor > rich]
      after: [a|<be>|very]
    - swap: [good / bad, best / worst]
      after: ["@noun_start <degree>?"]
      before: [<thing>|<countable>|news|idea|result|results|decision|choice|experience|service|credit|score|health|memory|mood|doctor|driver|student|teacher|man|woman|boy|girl|film|movie|example|sign|plan|advice|habit|quality|condition|reputation|route|deal|price|player]
    - swap: adjectives
      match: "!poor|good|bad|best|worst|delicious|wonderful|horrible|terrible|awful|high|low|higher|lower|inner|outer|strong|weak"
      after: ["@noun_start <degree>|<adjectives>?", <stop>, "<verb>&!<auxiliary>|get|got|feel|felt|look|looks|looked"]
      before: ["@content", ", ~ed @content"]
      not_before: [~ly|<past>&!<base>|<third>&!~s, <third> <determiner>|<edge>]
    - swap: [adjectives, predicates]
      after: ["@copula not? <degree>|always|still|already|never?"]
      before: [<edge>, today|tonight|tomorrow|yesterday|now|here|there|outside|again|than|because, on|in|at|this|last|next <determiner>? <times>]
      not_before: [", <word>? <word>? but"]
    - swap: [easy / difficult, hard > easy, possible / impossible, safe / dangerous, open / closed]
      after: ["@copula not? <degree>?"]
      before: [to <base>, on|until|from <times>|<numbers>|<digits>]

  time_swap:
    - {swap: [last night > last week], not_after: [<numbers>|<digits>|o'clock|late|all|until|till|since]}
    - swap: [tonight > tomorrow, to-night > to-morrow]
    - swap: [tomorrow morning / tomorrow evening, tomorrow night > tomorrow morning,
        yesterday morning / yesterday evening]
    - swap: times
      match: morning|evening|afternoon|summer|winter|autumn|noon|midnight|midday
      after: [<determiner>|<preposition>|<times>|every|last|next|one|until|till|early|late|all]
      not_before: [<unit>|night|morning|evening|afternoon|star|sun]
    - swap: times
      match: "!morning|evening|afternoon|summer|winter|autumn|noon|midnight|midday"
      not_before: [<unit>|night|morning|evening|afternoon]
    - swap: times
      match: ~day&!yesterday|today
    - swap: [today > yesterday, to-day > yesterday]
      after: ["was|were|did|didn't|wasn't|<past>&!<base>|got <word>*"]
      unless: [has|have|is|are|am|will|~'ve|~'s|yesterday]
    # Without a sign of a plan, "today" may be "nowadays".
    - {swap: [today > tomorrow, to-day > to-morrow], after: ["@plan <word>*"], unless: ["@not_a_plan"]}
    - {swap: [today > tomorrow, to-day > to-morrow], before: ["<word>* @plan", is <times>], unless: ["@not_a_plan"]}
    - {swap: [today > this week], after: [<be> not? <degree>? <adjectives>|<physical>|<predicates>]}
    - swap: months
      after: [in|since|until|by|last|next|early|late|of|on|from]
      match: <capital>
    - swap: [spring > autumn]
      after: [in|last|next|this|until, in the]
      before: [<edge>|<preposition>|<pronoun>]
    - swap: durations
      after: [<numbers>|<digits>|few|several]
      not_before: [old|of|a|per|past|to|and|after|before|late|early]
    - {swap: [before / after], before: [<event> <edge>|<pronoun>], not_after: [<word> or|and, look~|long|soon|well]}
    - swap: [always > rarely, often > rarely, usually > rarely]
      after: ["@opening <pronoun> <be>?"]
      before: [<verb>|<adjectives>|<predicates>]
      unless: [<negator>|<affirmative>&!often|usually, <question>, ","]
    - swap: [am / pm]
      after: [<digits>]

  negation_add:
    - {swap: [I'd like > I wouldn't like, we'd like > we wouldn't like], after: ["@opening"], before: [to], not_before: [to know|ask|see|say|thank]}
    - {match: can, to: cannot, after: ["@subject"], before: [<base>|be|do]}
    - match: <be>
      to: $1 not
      after: ["@subject"]
      not_after: [there]
      not_before: [<pronoun>|<edge>|so|what|how|why|about|to]
    - {match: <be> a|an, to: $1 no, after: ["@opening there"], not_before: [lot|great|good|number|certain|few]}
    - {match: are, to: are no, after: ["@opening there"], before: ["~s&!<numbers>|<affirmative>|<determiner>|lots|loads|times|always|dozens|hundreds|thousands|millions <preposition>|<stop>"]}
    - {match: is, to: is no, after: ["@opening there"], before: [<mass>]}
    - {match: are|were, to: $1 not, after: ["@opening there"], before: [<numbers>|<digits>]}
    - {swap: [did > did not do, do > do not do, does > does not do], after: ["@opening <pronoun>"], before: [my|your|his|her|our|their|the]}
    - {match: <modal>, to: $1 not, after: ["@subject"], before: [<base>|be|do], not_before: [have <participle>]}
    - {match: have|has|had, to: $1 not, after: ["@subject"], before: [<participle>&!got]}
    - match: i'm|you're|we're|they're|he's|she's|it's|that's
      to: $1 not
      after: ["@opening"]
      not_before: [<edge>|so|what|how|why|about|got]
    - {match: i've|we've|you've|they've, to: $1 not, after: ["@opening"], before: [<participle>&!got]}
    - swap: [I'll > I won't, we'll > we won't, you'll > you won't, he'll > he won't,
        she'll > she won't, they'll > they won't, it'll > it won't]
      after: ["@opening"]
    - match: <base>&!hope|mean
      to: do not $1
      after: ["@opening i|we|you|they", "@opening the|my|our|your|these|those? people|children|men|women|parents|friends|students"]
      not_before: [<participle>|got|<auxiliary>, <pronoun>&!it|you, <edge>&!<stop>]
    - match: <third>
      to: does not $1:base
      after: ["@opening he|she|it"]
      not_before: [<participle>|got, <edge>&!<stop>]
    - match: <third>
      to: does not $1:base
      after: ["@opening ( the|my|your|his|her|our|their|this <word>&!<adjectives>|<linker>|<auxiliary>|<preposition>|<pronoun> / <word>&!<determiner>|<adjectives>|<numbers>|<linker>|<preposition>|<affirmative>|<base> )"]
      before: [<determiner>|<object>|<numbers>|<digits>|to|at|on|in|here|today|tomorrow|every]
      not_before: [<word>* <auxiliary>|<past>]
    - {match: <third>, to: "does not $1:base", after: ["@opening <determiner> <person>"], not_before: [<participle>|got, <edge>&!<stop>, <word>* <auxiliary>|<past>]}
    - {match: <past>&!<speech>|had|thought|began|continued|knew, to: "did not $1:base", after: ["@opening ( <pronoun> / <determiner> <person> )"], before: [<preposition>|<thing>|<mass>|<event>], not_before: [by, <word>* <auxiliary>|<past>]}
    - {match: failed|arrived|ended|started|stopped|worked|expired|closed|opened|came|rang|crashed|changed|improved|increased, to: "did not $1:base", after: ["@opening the|my|your|his|her|our|their @content"], before: [<stop>]}
    - match: hurts|aches|works|takes|needs|wants|likes|eats|lives|knows|owns|uses|requires|contains
      to: does not $1:base
      after: ["@opening ( my|your|his|her|our @content @content? / @content <capital>* )"]
      not_after: [<adjectives>|<numbers>|many]
      not_before: [of, <word>* <auxiliary>|<past>|<third>]
    - {match: <past>&!<speech>|had|began|continued, to: "did not $1:base", after: ["@opening <pronoun>"], before: [<stop>|<preposition>]}
    - match: <past>&!thought|began|hoped|continued|wondered|knew|produced|carried
      to: did not $1:base
      after: ["@subject"]
      before: [<determiner>|<object>|<numbers>|<digits>|<adjectives>|to|at|on|in|through|back|here|home|today|yesterday|last]
      not_before: [<word>* <be>|has|have]
    - match: open|close|call|send|take|turn|use|bring|tell|leave|wait|buy|sign|cancel|give|put|block|freeze|transfer|pay|renew|change|book|delete|charge|add|stop
      to: do not $1
      after: ["<stop> please?"]
      before: [<determiner>|<object>|<numbers>|here|for|on|off]
      not_before: [me|us what|how|where|why|who|when]

  negation_remove:
    - {match: ( haven't / have not ) <participle> ( @plain* ) yet, to: have already $2 $3, before: [<stop>]}
    - {match: ( hasn't / has not ) <participle> ( @plain* ) yet, to: has already $2 $3, before: [<stop>]}
    - {swap: contractions, not_after: [<edge>], not_before: [<pronoun>|<edge>]}
    - {match: <be>|<modal>|must|shall|have|has|had|i'm|~'re|it's|he's|she's|that's|~'ve|~'ll not, to: $1, not_before: [that|<pronoun>|<edge>]}
    - {match: ( don't / do not ) <base>&!<negative>|know|think|mean|forget|hesitate|cry, to: $2, not_after: [<edge> you]}
    - {match: ( don't / do not ) know, to: $2, before: [<object>|<determiner>|what|where|who|how|why|<stop>]}
    - {match: ( doesn't / does not ) <base>&!<negative>|mean, to: "$2:third"}
    - {match: ( didn't / did not ) <base>&!<negative>, to: "$2:past"}
    - {match: <be>|<modal>|have|has|had never, to: $1, before: [<base>|<adjectives>|<predicates>]}
    - {match: never <verb>&!<negative>|thought|knew, to: $2, after: ["@subject"]}
    - {match: have|has|had|are|were no ~s&!~ss|~us|means, to: $1 $3}
    - {match: have|has|had|is|was|there's no <mass>, to: $1 $3}
    - {match: have|has|had|is|was|there's no <countable>, to: $1 a $3, before: [<edge>|<preposition>|today|here]}
    - {match: ( don't / do not ) have|need|take|want any <mass>|~s, to: $2 $4}
    - {match: ( doesn't / does not ) have|need|take|want any <mass>|~s, to: "$2:third $4"}
    - {match: ( didn't / did not ) have|need|take|get|receive any <mass>|~s, to: "$2:past $4"}

values:
  confusions: [thirteen / thirty, fourteen / forty, fifteen / fifty, sixteen / sixty,
    seventeen / seventy, eighteen / eighty, nineteen / ninety, thirteenth / thirtieth]
  numbers: [two / three, three / four, four / five, five / six, five / nine, six / seven,
    seven / eight, eight / nine, nine / ten, ten / eleven, eleven / twelve, twelve / twenty,
    thirteen / fourteen, fourteen / fifteen, fifteen / sixteen, sixteen / seventeen,
    seventeen / eighteen, eighteen / nineteen, twenty / thirty, thirty / forty, forty / fifty,
    fifty / sixty, sixty / seventy, seventy / eighty, eighty / ninety, one hundred / two hundred,
    one thousand / two thousand, a hundred > two hundred, a thousand > two thousand,
    first / third, second / seventh, second / third, fourth / fifth, fifth / sixth, eighth / ninth,
    ninth / tenth, seventh / eleventh, eleventh / twelfth, twelfth / twentieth,
    thirteenth / fourteenth, fifteenth / sixteenth, sixteenth / seventeenth, eighteenth / nineteenth]
  digits: [one / nine, one / two, zero / three, oh > four, oh > two]
  letters: [m / n, f / s, b / d / p / t / v, c / z, g / j, a / k, i / y]
  first_names: [John / Sean, Don / Ron, Tim / Jim, Tom / Todd, Dan / Stan, Ben / Ken, Bill / Phil,
    Mike / Mark, Larry / Harry / Barry / Gary, Brian / Ryan, Jason / Mason, David / Davis,
    Daniel / Nathaniel, James / Jamie, Robert / Albert, Michael / Mitchell, Eric / Derek,
    Kevin / Devin, Steven / Evan, Peter / Dieter, Paul / Saul, Richard / Rashad, William / Liam,
    Joseph / Joshua, Thomas / Jonas, Chris / Curtis, Andrew / Andre, Anthony / Antonio,
    Matthew / Mateo, Carlos / Marcos, Jose / Jorge, Ahmed / Hamid, Omar / Amir, Raj / Ravi,
    Mary / Carrie, Sarah / Tara / Clara, Anna / Hannah, Maria / Marina, Linda / Lydia,
    Lisa / Alyssa, Jenny / Penny, Karen / Sharon, Susan / Susanna, Emily / Emma, Laura / Nora,
    Kelly / Shelly, Julie / Judy, Jane / Joan, Kate / Katie, Amy / Annie, Helen / Ellen,
    Nancy / Nina, Jessica / Jennifer, Michelle / Rochelle, Elizabeth / Isabel, Patricia / Alicia,
    Barbara / Deborah, Rachel / Raquel, Sophie / Sophia, Priya / Rhea, Fatima / Farida]
  surnames: [Smith / Swift, Johnson / Johnston / Jensen, Williams / Williamson, Brown / Bowen,
    Jones / James, Miller / Milner, Davis / Davidson, Wilson / Nelson, Taylor / Tyler,
    Anderson / Henderson, Thomas / Thompson, Moore / Morris, Martin / Morton, Jackson / Jacobson,
    White / Wright, Harris / Harrison, Clark / Park, Lewis / Lucas, Robinson / Robertson,
    Walker / Walter, Hall / Hill, Allen / Dillon, Young / Yang, Scott / Stott, Green / Greer,
    Baker / Barker, Adams / Adamson, Carter / Porter, Roberts / Rogers, Evans / Stevens,
    Collins / Cullen, Murphy / Murray, Cooper / Hooper, Kelly / Kennedy, Bailey / Daley,
    Garcia / Garza, Martinez / Martins, Hernandez / Fernandez, Lopez / Gomez, Perez / Torres,
    Rodriguez / Dominguez, Gonzalez / Rosales, Sanchez / Santos, Patel / Mittal,
    Shah / Sharma, Singh / Sinha, Khan / Kang, Chen / Chang, Wang / Huang, Kim / Lim, Lee / Liu,
    Nguyen / Newman, Cohen / Cowan, Ali / Malik]
  before_digits:
    - '(?:numbers?|code|pin|id|digits|zip|postcode|reference|extension|ext\.?|last four|social)(?! of\b)(?:\W+[a-z'']+){0,4}?\W*'
    - '(?:card|account|order|flight|room|policy|invoice|ticket|booking|claim|phone|call)(?: (?:is|me|on|at|no\.))*(?:\W+[a-z]{1,2}\b){0,2}\W*'
    - '(?:ends|ending|ended) (?:in|with)|card ending'
  not_before: ['-?(?:bills?|notes?|coins?)']
