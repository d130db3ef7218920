# Portuguese. docs/flips.md explains the format.
version: 1

inflections:
  o: o|a|os|as
  e: "||s|s"
  l: l|l|is|is
  il: il|il|eis|eis
  z: "||es|es"
  g: os|as
  ar: o|a|amos|am|ei|ou|aram|ava|avam|ará|arão
  er: o|e|emos|em|i|eu|eram|ia|erá
  ir: e|imos|em|iu|iram|irá
  day: "|-feira"

# What shows that an adjective is masculine, feminine, masculine plural or feminine plural.
agreement:
  - ( o|um|este|esse|aquele|do|no|ao|pelo|num|meu|seu|nosso @noun_only / <edge> ( o|este|esse|meu|seu <possessive>? <word>? / ele|isso|isto ) @is )
  - ( a|uma|esta|essa|aquela|da|na|à|pela|numa|minha|sua|nossa @noun_only / <edge> ( a|esta|essa|minha|sua <possessive>? <word>? / ela ) @is )
  - ( os|uns|estes|esses|dos|nos|aos|dois|meus|seus @noun_only / <numbers> ~os / <edge> ( os|estes|esses|meus|seus <possessive>? <word>? / eles ) @is )
  - ( as|umas|estas|essas|das|nas|às|duas|minhas|suas @noun_only / <numbers> ~as / <edge> ( as|estas|essas|minhas|suas <possessive>? <word>? / elas ) @is )

words:
  copula: sou é somos são era eram foi foram será serão seria estou está estamos estão estava estavam
    estará parece ficou fica
  finite:
    - tenho tem temos têm tinha tinham teve tive terá há havia houve posso pode podemos podem podia
      poderá pôde quero quer queremos querem queria vou vai vamos vão fui venho vem vêm veio sei sabe
      sabemos sabem sabia faço faz fazemos fazem fez fiz vejo vê vi viu deu deve devem devemos devo
      consigo consegue consegui conseguiu conheço conhece durmo dorme pedi pediu saiu sai leio lê leu
      come comi comeu comem comemos chove choveu cheguei fiquei paguei contém possui custa custam
    - +ar gost precis fal mor compr cheg ach acredit funcion encontr aceit esper lembr volt lev us
      começ pag trabalh tom ajud mud termin fum autoriz cancel reserv lig mostr represent deposit
      solicit envi ganh estud escut dur
    - +ar fech pass consert examin prepar lav cant ensin visit cham ador viaj alug assin
      confirm explic mand limp toc demor
    - dormiu dormi dormem saio saem leem abro partiu dirige traz trouxe põe
    - dói doem sinto sente prefiro prefere transferi transferiu inclui pertence vale serve
      vence vencem concordo concorda ~[a-z][a-z][a-z]ou ~[a-z][a-z]uei ~[a-z][a-z]arão ~[a-z][a-z]erão ~[a-z][a-z]aram ~[a-z][a-z]avam
    - joga jogam jogou brinca brincam caminha caminham segura seguram olha olham
    - +er beb vend viv entend receb escrev aprend respond corr perd acontec sofr depend atend
    - +ir abr exist permit assist decid
  # Words with the shape of a verb that are rarely verbs.
  lookalike: uso começo trabalho encontro ajuda volta pago aceito termino mudo muda compra fala olha
    reserva mostra liga deposito envio ganho estudo escuta duro dura fumo verão camarão
    fecho passo conserto preparo lava canto ensino visita chama mando limpo limpa toco demora
  past: ~ou ~aram ~ei ~eu ~iu foi fui foram era estava tinha teve tive fiz fez vi ~ava ~i
  pronoun: eu tu ele ela nós eles elas você vocês isso isto
  clitic: me te se lhe lhes nos
  determiner: o a os as este esta estes estas esse essa esses essas aquele aquela
  indefinite: um uma uns umas
  possessive: meu minha meus minhas teu tua seu sua seus suas nosso nossa nossos nossas
  preposition: de em com por para pra sobre sob entre até do da dos das no na nos nas ao à aos às pelo
    pela num numa desde após
  linker: e ou mas que quem se quando como onde porque enquanto pois embora quanto qual quais
    quantos quantas
  negator: não nunca jamais nada ninguém nenhum~ nem sem tampouco sequer
  # Words that a sentence can hold only while it is affirmative, and only while it is negative.
  affirmative: já também ainda sempre quase algo alguém algum alguma alguns algumas só apenas somente
    bastante tudo todo toda todos todas pouco poucos vários várias cada tão talvez logo mais menos
    meio bem mesmo assim até então lá
  negative: mais ainda mas senão só apenas somente tão tanto assim algum alguma qualquer muito
    necessariamente dúvida importa adianta até menor mínima ideia mal sim outra outro
  months: janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro
  degree: muito tão bem bastante meio realmente
  body: braço perna joelho mão pé tornozelo pulso cotovelo ombro quadril olho ouvido lado pulmão rim
  order: bloqueie cancele feche abra ligue envie mande use tome pague assine mude transfira compre
    traga coloque toque espere
  thing: carro carros veículo bicicleta bolsa mala camisa camisas camiseta casaco jaqueta calça
    calças vestido vestidos saia chapéu boné capacete sapato sapatos meias blusa colete uniforme
    roupa roupas toalha cobertor cama cadeira cadeiras mesa sofá porta parede chão telhado quarto
    sala casa flor flores rua estrada rio livro caneta papel cabo botão luz lâmpada xícara copo
    garrafa prato caixa balde bola cão cães cachorro cachorros gato cavalo pássaro barco pacote
    pedra olhos cabelo maçã comida sopa água café chá leite cerveja pão tempo vento ar banho forno
    dia verão inverno trem ônibus sacola
    cachecol luvas cinto botas mochila janela armário tapete vaso vela bolo suco molho pizza ponte
    caderno celular caminhão

tables:
  numbers:
    - três / quatro / cinco
    - dois|duas > três|três / quatro|quatro
    - seis / sete / oito / nove
    - dez / onze / doze
    - treze / catorze / quinze
    - quatorze > quinze
    - dezesseis / dezessete / dezoito / dezenove
    - dezasseis / dezassete / dezanove
    - vinte / trinta / quarenta / cinquenta
    - sessenta / setenta / oitenta / noventa
    - duzent+g / trezent+g / quatrocent+g / quinhent+g
    - seiscent+g / setecent+g / oitocent+g / novecent+g
    - dezenas / centenas
    - milhões / bilhões
  ordinals: [terceir+o / sétim+o, oitav+o / décim+o]
  # Adjectives that may stand before their noun.
  leading: [grande+e / pequen+o, bom|boa|bons|boas / mau|má|maus|más,
    ótim+o / péssim+o, long+o > curt+o, enorme+e > pequen+o, maior+z / menor+z,
    melhor+z / pior+z]
  # Adjectives that follow their noun, or "ser" and "estar".
  adjectives: [grande+e / pequen+o, nov+o / velh+o, abert+o / fechad+o, fác+il / difíc+il,
    rápid+o / lent+o, ric+o / pobre+e, suj+o / limp+o, feliz+z / triste+e, alt+o / baix+o,
    long+o / curt+o, comprid+o > curt+o, forte+e / frac+o, bonit+o / fei+o, lind+o > fei+o,
    car+o / barat+o, bom|boa|bons|boas / ruim|ruim|ruins|ruins, jovem|jovem|jovens|jovens / idos+o,
    gord+o / magr+o, út+il / inút+il, visíve+l / invisíve+l,
    complicad+o > simples|simples|simples|simples, perigos+o / segur+o, interessante+e / chat+o,
    positiv+o / negativ+o, ilega+l > lega+l, barulhent+o / silencios+o, enorme+e / minúscul+o,
    modern+o / antig+o, honest+o / desonest+o, educad+o > grosseir+o, inteligente+e / estúpid+o,
    culpad+o / inocente+e, agradáve+l / desagradáve+l, confortáve+l / desconfortáve+l,
    estáve+l / instáve+l, superior+z / inferior+z, intern+o / extern+o, orienta+l / ocidenta+l,
    masculin+o / feminin+o, vertica+l / horizonta+l, corret+o / incorret+o, verdadeir+o / fals+o,
    ótim+o / péssim+o, agud+o / crônic+o, benign+o / malign+o, válid+o / inválid+o,
    obrigatóri+o / opciona+l, temporári+o / permanente+e, complet+o / incomplet+o]
  # Antonyms that hold of a <thing>, and not in a figure of speech.
  physical: [quente+e / fri+o, chei+o / vazi+o, pesad+o / leve+e, larg+o / estreit+o,
    molhad+o / sec+o, maci+o > dur+o, escur+o > clar+o, gross+o / fin+o, doce+e / amarg+o,
    pret+o / branc+o, vermelh+o / amarel+o, azu+l / verde+e]
  predicates: [errad+o > cert+o, possíve+l / impossíve+l, ocupad+o / livre+e, presente+e / ausente+e,
    doente+e / saudáve+l, cansad+o > descansad+o, ligad+o / desligad+o, casad+o / solteir+o,
    proibid+o / permitid+o, viv+o / mort+o, cedo / tarde, importante+e > irrelevante+e,
    disponíve+l / indisponíve+l, melhor+z / pior+z, calm+o / nervos+o,
    bloquead+o / desbloquead+o, ativ+o / inativ+o, aprovad+o / recusad+o, grave+e > leve+e,
    satisfeit+o / insatisfeit+o]
  times:
    - segunda-feira / terça-feira / quarta-feira / quinta-feira / sexta-feira
    - segundas-feiras / terças-feiras / quartas-feiras / quintas-feiras / sextas-feiras
    - sábado|sábados / domingo|domingos
    - janeiro / fevereiro / março / abril / maio / junho / julho
    - agosto / setembro / outubro / novembro / dezembro
    - de manhã / à noite
    - à tarde > de manhã
    - de noite / de dia
    - da manhã / da tarde
    - pela manhã > à noite
    - esta manhã / esta tarde
    - esta noite > esta tarde
    - ao meio-dia / à meia-noite
    - ontem / anteontem
    - amanhã > hoje
    - no verão / no inverno
    - o verão / o inverno
    - de verão / de inverno
    - na primavera / no outono
    - ao amanhecer / ao anoitecer
    - durante o dia / durante a noite
    - na próxima semana / no próximo mês / no próximo ano
    - na semana passada / no mês passado / no ano passado
    - na semana que vem / no mês que vem / no ano que vem
    - todos os dias / todas as semanas
    - todos os meses / todos os anos
    - toda manhã / toda noite
    - todas as manhãs / todas as noites
    - antes das refeições / depois das refeições
    - antes do almoço / depois do almoço
    - antes do jantar / depois do jantar
    - esta semana / este mês / este ano
    - diariamente / semanalmente / mensalmente / anualmente

patterns:
  content: <word>&!<determiner>|<indefinite>|<preposition>|<linker>|<negator>|<affirmative>|<pronoun>|<clitic>|<copula>|<possessive>&!<finite>
  noun: ["@content", <lookalike>]
  opening:
    - <stop> “|"|—|-? ( e|mas|hoje|ontem|amanhã|agora ,? )?
    - <stop> ( olá|oi|alô|sim|desculpe|doutor|doutora / bom dia / boa tarde|noite ) ,
  subject:
    - "@opening <pronoun>?"
    - "@opening @content e <capital>"
    - "@opening ( <determiner> <possessive>? / <possessive>|<numbers> ) @noun @content? ( de|do|da|dos|das @noun )?"
    - "@opening <word>&!<numbers>|<linker>|<affirmative>|<preposition>|<clitic>|<determiner>|<indefinite>|<finite>|<copula>|~mente|~[aei]r|~ndo|~ad[oa] <capital>*"
  noun_only: <word>&!<copula>? <degree>?
  is: não? <copula> <degree>|mais?
  soon: [<edge>|hoje|agora|aqui|demais|<times>, no|na|aos|de|à <times>|manhã|noite|tarde]
  verb: <copula>|<finite>&!<lookalike>|vamos
  # A word that is a verb where a pronoun or "não" comes before it, and an object after.
  likely_verb: ~o|~a|~e|~i|~eu|~iu|~mos|~am|~em&<word>&!~ndo|~mente|~ad[oa]|~id[oa]|<adjectives>|<predicates>|<affirmative>|<negative>|<negator>|<linker>|<preposition>|<determiner>|<indefinite>|<possessive>|<pronoun>|<clitic>|<capital>|mesma|própri~|obstante
  asks: "!<stop>* <question>"
  # More than one statement, of which the others may contradict this one's opposite.
  complex:
    - <word>&!sr|sra|dr|dra <stop> <edge>* <word>
    - <word> ;|:|—|–|-|mas|porém|porque|pois|embora <word> <word>
    - <word>{3} , <word> <word>
    - ", <word>+ , <word>"
    - ( <word> <edge>* ){14}
  plan: vai|vou|vamos|vão|~rá|~rei|~remos|~rão|posso|pode|preciso|quero|tenho|chega|sai|abre|fecha|vence|aberta|aberto|fechada|fechado|para
  not_a_plan: [<past>&!eu|meu|seu|vou|sou|estou|sei|aqui|vai|sai|~rei, ontem|ainda|futuro]

idioms:
  - bom|boa|boas|bons dia|tarde|noite|sorte|viagem|apetite|senso|parte|vontade|fé|festas|vindas|tempo
  - não <word> <word>? piscadela|pio|palha|tostão|olho|bola|dedo|papas|pé|verão|monge
  - ( mais vale !<stop>* / não <word> tempo a perder / duas mãos|pernas|caras / dois olhos|braços|pés )
  - ( windows <numbers> / ano novo / de novo / voz alta|baixa / longo prazo / curto prazo / ao longo / grande|maior parte|maioria|cara|homem|amigo / menor ideia|dúvida )
  - ( vinho|arma|carta|cheque branco|branca / sangue|guerra frio|fria / cachorro|chocolate quente / lua cheia / céu|mar aberto )
  - ( sinal|luz|chá verde / tapete|cruz|cartão vermelho|vermelha|amarelo / caixa preta / ensino superior / batata|água doce )
  - ( melhor|melhores amigo|amiga|amigos / pequeno almoço / café da manhã / rio de janeiro / mais cedo ou mais tarde )
  - <adjectives>|<times> e|ou|nem|a <adjectives>|<times>
  - ( os|as|nós|nos|nas|dos|das|vocês|eles|esses|essas|estes|estas|<possessive> dois|duas / 100 % / horário de verão / de quatro / sete chaves / seis por meia / duas ervilhas / quatro cantos|ventos / dois coelhos / terceiro mundo / terceira idade )
  - ( hoje em dia / até|de hoje / o amanhã / não há de / quer dizer / ou seja / pois não|é / não é à toa )
  # A sentence in the shape of a proverb says nothing of a particular case.
  - <stop> quem !<stop>*

guards:
  number_swap:
    not_after: [<numbers>|<digits>|um|uma a|ou|-|em, <numbers>, entre, <capital>]
    not_before: [a|ou|-|em <numbers>|<digits>, <numbers>, <capital>, "<word>+ ,|: <numbers> <word>+ e <numbers>|um|uma"]
    unless: [ambos|ambas|outro|outra|casal|terceiro|terceira]
  time_swap:
    # Not every month has its last days.
    unless: [29|30|31|trinta|nove|um de <months>, sol|acordar|acordo|acordei, "<months> , ... <months>", chuva|trovoada|geada ... <months>]
  adjective_swap:
    not_before: [<capital>, ", <word>"]
    unless: ["@complex"]
  negation_add:
    not_after: ["<negator>|ambos|ambas|todos !<stop>*"]
    not_before:
      - "@asks"
      - "!<stop>* <negator>|mas"
      - <word>? <word>? <affirmative>|~mente&!mais|toda|todos|todas
      - <word>? <word>? mais !<adjectives>
      - todo|toda|todos|todas !os|as
      - todos|todas os|as !dias|noites|manhãs|semanas|meses|anos
      - "<word>* , <word>&!senhor|senhora|doutor|por|obrigad~|<capital>"
      - <word>* muito <word> para
      - seus|suas
      - <word>* algo|alguém|algum|alguma|alguns|algumas|já|quase|e|também|vários|várias|enquanto|pouco
      - <edge>&!.
      - <capital>
      - "<word>* ,|;|:|<question> <word> <word> <word>"
      - <word>* tanta|tanto|tão|melhor|pior|como|mera|mero|porque
    unless: ["@complex"]
  negation_remove:
    not_after: ["<negator>|se|enquanto|ainda|até|já|quem|também|por|só|que|porque !<stop>*"]
    not_before: ["@asks", "!<stop>* <negator>|mas|senão", <word>* <negative>, "<word>* ,|;|: <word> <word> <word>", evitar|conter|deixar|escapatória, que, <word> que, <word>* tanta|tantos|tantas|porque|pois|e|tudo, "<word>* , <word>"]
    unless: ["@complex"]

rules:
  number_swap:
    # A day of the month and an hour of the clock have their limits.
    - {swap: [vinte > dezenove, trinta > vinte], before: [de <months>]}
    - {swap: [vinte > dezenove], after: [às|das|as], before: [horas|<edge>]}
    - {swap: numbers, match: "!~enta|vinte|trinta", not_after: [<numbers> e], not_before: [e <numbers>|um|uma]}
    - {swap: numbers, match: "~enta|vinte|trinta|~ent[oa]s", not_after: [às|das|as|dia], not_before: [e ~enta, ( e <word> )? de <months>]}
    - swap: [um irmão > dois irmãos, uma irmã > duas irmãs, um filho > dois filhos,
        uma filha > duas filhas, um comprimido > dois comprimidos, um bilhete > dois bilhetes]
      after: [tenho|tem|temos|tomo|toma|quero]
      before: [<stop>]
    - {swap: [segund+o > terceir+o], after: [o|no|do|um|pela|seu|sua], before: ["@content"], unless: [primeiro|primeira]}
    - {swap: ordinals, after: [<determiner>|no|na|do|da|pela], before: ["@content"], unless: [primeiro|primeira|segundo|segunda]}
    - {match: <digits>, to: "$1:nearby"}

  adjective_swap:
    - swap: [velh+o > jovem|jovem|jovens|jovens]
      after: [homem|mulher|homens|mulheres|senhor|senhora]
    - swap: leading
      after: [<determiner>|<indefinite>|<possessive>|<numbers>|do|da|dos|das|no|na|num|numa]
      before: ["@noun"]
      not_before: [~ista|~ário|~ária|~dor|~dora|ano|fã]
    - swap: [adjectives, predicates]
      after: ["<copula> <degree>|sempre|mais?"]
      before: ["@soon"]
    - {swap: [positivo / negativo], after: [deu], before: ["@soon"]}
    - {swap: [leve > forte], after: ["dor|febre|tosse ( <copula> <degree>? )?"], before: ["@soon"]}
    - {swap: [alt+o / baix+o, grande+e / pequen+o, car+o / barat+o], after: ["<copula> <degree>?"], before: [para]}
    - {swap: [esquerd+o / direit+o], after: [<body>], unless: ["esquerd~ ... direit~", "direit~ ... esquerd~"]}
    - swap: [fác+il / difíc+il, possível / impossível]
      after: ["<copula> <degree>?"]
      before: [de|~ar|~er|~ir]
    - swap: adjectives
      after:
        - "<determiner>|<indefinite>|<possessive>|<numbers>|do|da|dos|das|no|na|num|numa|de|com|em @noun muito?"
        - "<finite>|~ndo @content"
      before: [<edge>|<copula>|<finite>|~ndo|que|em|no|na|com|não|<times>, para <numbers>|<digits>]
    - {swap: physical, after: [<thing> muito?], before: [<edge>|<copula>|<finite>|~ndo|que|em|no|na|com|<times>]}
    - {swap: physical, after: ["( <thing> / <stop> ) não? <copula> <degree>?"], before: [<edge>|hoje|demais]}
    - swap: [nov+o > antig+o, velh+o > nov+o]
      after: [<determiner>|<indefinite>|<possessive>]
      before: [<thing>|telefone|computador|sistema|versão|lei|endereço|modelo|emprego|conta|cartão|senha|contrato|número]

  time_swap:
    - {swap: times, not_before: [de|do|da|seguinte|anterior], not_after: [depois de]}
    - {swap: [da noite > da manhã], after: [<numbers>|<digits>|horas]}
    - {swap: [segunda / terça / quarta / quinta / sexta], after: [na|nesta|próxima|até], before: [<edge>|à|de|às]}
    # Without a sign of a plan, "hoje" may be "nowadays".
    - {swap: [hoje > amanhã], after: ["@plan <word>*"], unless: ["@not_a_plan"]}
    - {swap: [hoje > amanhã], before: ["<word>* @plan", à|às], unless: ["@not_a_plan"]}
    - {swap: [hoje > esta semana], after: [está|estou <degree>? <adjectives>|<physical>|<predicates>], before: [<stop>]}
    - {swap: [hoje > ontem], after: ["<past>&<finite>|<copula>&!vou|sou|estou|sei|vai|sai <word>*"], unless: [ontem]}
    - {swap: [minutos > horas], after: [por|há|em|durante|após|leva|dura <numbers>&!dois|~ntos]}
    - swap: [dias / meses, anos > meses, minutos > dias, segundos > minutos]
      after: [por|há|em|durante|após|faz|leva|dura|a <numbers>|<digits>|poucos|alguns]
    - {swap: [dias / meses, anos > meses], after: [<numbers>|<digits>|poucos|alguns], before: [atrás|depois|antes]}
    - {swap: [horas / semanas], after: [por|há|em|durante|após|leva|dura <numbers>|<digits>|poucas|algumas], not_before: [por|e|da]}

  negation_add:
    - {match: "<clitic>? @verb", to: não $1 $2, after: ["@subject"], not_after: [<question>|! "|”]}
    - {match: parte|volta|ajuda|fala, to: não $1, after: ["@opening ( <determiner> @noun / ele|ela|você )"]}
    - {match: "@likely_verb", to: não $1, after: ["@opening eu|ele|ela|nós|eles|elas"], before: [<determiner>|<indefinite>|<possessive>|<numbers>]}
    - {match: <lookalike>&~o&!verão|camarão, to: não $1, after: ["@opening eu"]}
    # In a short sentence with no other verb, this can only be one.
    - match: "@likely_verb"
      to: não $1
      after: ["@opening ( o|a|os|as <possessive>? / <possessive> ) @content"]
      before: ["( o|os|as|um|uma / todos|todas os|as ) <word> <stop>"]
      not_before: [o|um|uma dia|ano|noite|manhã|tarde|vez]
    - {match: <order>, to: não $1, after: ["<stop> ( por favor ,? )?"], before: [<determiner>|<possessive>]}

  negation_remove:
    - {match: "ainda não @verb", to: já $3, after: ["@subject"]}
    - {match: "nunca @verb", to: $2, after: ["@subject"], before: [<stop>]}
    - {match: "não tenho|tem|temos|têm|há nenhum", to: $2 um, after: ["@subject"], before: ["@content <stop>"]}
    - {match: "não tenho|tem|temos|têm|há nenhuma", to: $2 uma, after: ["@subject"], before: ["@content <stop>"]}
    - {match: não <lookalike>&!verão|camarão, to: $2, after: ["@opening eu|ele|ela"]}
    - {match: não <order>, to: $2, after: ["<stop> ( por favor ,? )?"], before: [<determiner>|<possessive>]}
    - {match: "não @likely_verb", to: $2, after: ["@subject"], before: [<determiner>|<indefinite>|<possessive>]}
    - {match: "não @verb", to: $2, after: ["@subject", "@opening <preposition> <word>+"], not_before: ["se !~ar|~er|~ir"]}
    - {match: "não <clitic> @verb", to: $2 $3, after: ["@subject"], not_after: [<edge>]}

values:
  confusions: [sessenta / setenta, três / seis, três / treze, seiscentos / setecentos]
  numbers: [dois > três, duas > três, três / quatro, quatro / cinco, seis / sete, oito / nove,
    nove / dez, onze / doze, doze / treze, catorze / quinze, quatorze > quinze,
    dezesseis / dezessete, dezoito / dezenove, vinte / trinta, quarenta / cinquenta,
    sessenta / setenta, oitenta / noventa, duzentos / trezentos, quatrocentos / quinhentos,
    oitocentos / novecentos, cem > duzentos, mil > três mil]
  digits: [um / dois, zero / sete]
  before_digits: ['(?:número(?! de (?!telefone|conta|cartão|pedido|celular))|código|cep|cpf|senha|telefone|protocolo|dígitos|ramal)(?:\W+\p{L}+){0,4}?\W*', 'termina (?:em|com)']
  not_after: ['(?:nota|moeda|cédula)s? de']
