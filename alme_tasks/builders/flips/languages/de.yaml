# German. docs/flips.md explains the format.
version: 1

inflections:
  a: "|e|en|em|er|es"
  o: e|en|em|er|es
  ein: "|e|en|em|er|es"
  tens: ~|einund~|zweiund~|dreiund~|vierund~|fünfund~|sechsund~|siebenund~|achtund~|neunund~
  day: "|morgen|abend|nachmittag|vormittag"

words:
  copula: bin bist ist sind seid war warst waren wart wäre wird werden wurde wurden bleibt bleiben
    blieb
  auxiliary: habe hab hast hat haben habt hatte hattest hatten hätte werde wirst werdet würde würden
    kann kannst können könnt konnte konnten könnte will willst wollen wollt wollte wollten darf
    darfst dürfen durfte soll sollst sollen sollte solltest sollten möchte möchtest möchten muss
    musst müssen musste mussten
  verb: >-
    kommt geht fährt steht liegt macht gibt funktioniert arbeitet beginnt endet öffnet schließt
    kostet dauert wohnt lebt spielt schläft isst trinkt kauft braucht kennt mag liebt hilft gehört
    passt stimmt regnet fehlt läuft sieht weiß versteht spricht bringt nimmt findet sucht zeigt
    schmeckt gefällt reicht wartet hält trägt fliegt sitzt besteht befindet enthält wirkt kommen
    gehen fahren stehen liegen machen funktionieren arbeiten spielen schlafen wohnen leben brauchen
    kam ging fuhr stand lag machte gab beträgt betrug ruft tut zahlt raucht hustet
    schmerzt blutet gilt zählt bietet führt erhielt bekam nahm fand sah begann starb lebte spielte
    arbeitete gehörte gewann verlor bekommt benötigt hört liest schreibt sagt lernt
    klingt hängt gehören bestehen gelten kosten dauern beginnen helfen kaufen essen trinken
  past: war warst waren hatte hatten wurde wurden kam ging fuhr gab konnte wollte musste gewesen
    ge~t ge~en
  pronoun: ich du er sie es wir ihr man
  object: mich dich ihn uns euch mir dir ihm ihnen sich es sie
  definite: der die das den dem dieser diese dieses diesen diesem mein meine meinen meinem meiner
    dein deine deinen deinem deiner sein seine seinen seinem seiner ihr ihre ihren ihrem ihrer unser
    unsere unseren unserem unserer
  indefinite: ein eine einen einem einer
  preposition: in im ins an am ans auf aus bei beim mit nach von vom zu zum zur für über unter vor
    hinter neben durch gegen um zwischen seit bis ab
  linker: und oder aber denn sondern dass weil wenn ob als wie wo was wer obwohl während bevor falls
    sobald damit warum
  negator: nicht nichts nie niemals niemand niemanden niemandem nirgends nirgendwo kein~ weder kaum
    ohne nein selten
  # Words that a sentence can hold only while it is affirmative, and only while it is negative.
  affirmative: schon bereits nur etwas jemand jemanden ziemlich sogar fast erst ganz eher einige
    manche manchmal mal wieder immer noch auch doch ja eben halt bloß endlich gleich alle alles jede
    jeder jeden jedes total völlig echt voll irgend~ mehrere lieber ständig recht äußerst je zwar
    sehr so gerade jeweils meistens meist wohl selbst paar bisschen wenig viel viele
  negative: gar überhaupt noch mehr einmal mal sondern aber doch bevor bis nur unbedingt gerade
    besonders sonderlich allzu ganz so längst lange auch immer jeder jede alle alles recht wirklich
    zwar brauchst braucht umhin umsonst fassen leiden ausstehen erwarten wahr leider einfach je
    beileibe keineswegs durchaus dafür sobald solange allein mindesten geringsten
  when: heute morgen gestern übermorgen vorgestern jetzt leider deshalb montags dienstags mittwochs
    donnerstags freitags samstags sonntags abends morgens nachts diesmal heutzutage
  complement: da hier dort gern gerne oft pünktlich fertig bereit kaputt müde zufrieden sicher
    gefährlich nötig erlaubt verfügbar zuhause fällig
  place: oben unten hinten außen innen drinnen draußen drüben
  particle: an auf aus ab ein mit zu vor zurück weg statt teil
  unit: sekunde sekunden minute minuten stunde stunden tag tage tagen woche wochen monat monate
    monaten jahr jahre jahren uhr euro
  mass: zeit geld hunger durst angst lust kaffee tee fleisch milch wasser alkohol glück arbeit
    interesse fieber urlaub hilfe husten bargeld zucker obst insulin asthma diabetes strom platz
    stress ärger spaß sinn mut respekt vertrauen verständnis ~ismus
  plural: kinder geschwister schmerzen ~schmerzen fragen probleme medikamente tabletten allergien
    parkplätze gebühren zinsen schulden haustiere beschwerden termine freunde informationen daten
    unterlagen kosten plätze tickets karten symptome nebenwirkungen tiere bücher angaben hinweise
  man: arzt lehrer student kunde patient rentner ingenieur schüler raucher vegetarier diabetiker
  woman: ärztin lehrerin studentin kundin patientin rentnerin ingenieurin schülerin raucherin
    vegetarierin diabetikerin
  body: arm bein knie hand fuß knöchel schulter hüfte auge ohr seite lunge niere handgelenk daumen
  thing: auto wagen fahrrad tasche koffer hemd mantel jacke hose kleid rock hut schuh schuhe socken
    pullover handtuch decke kissen bett matratze stuhl tisch sofa tür wand boden dach zimmer raum
    haus wohnung turm baum blume blumen straße weg pfad fluss see buch stift papier karte kabel
    knopf licht lampe tasse flasche teller ball hund katze pferd vogel boot paket stein deckel farbe
    tablette augen haare apfel essen suppe wasser kaffee tee milch bier brot wetter wind luft dusche
    bad ofen heizung tag tage tagen sommer winter nacht musik stimme motor preis preise miete kosten
    temperatur temperaturen berg mauer zaun zinsen zinssatz gebühr gebühren blutdruck puls
    rechnung betrag kiste kisten autos häuser
    schal mütze bluse gürtel stiefel rucksack bus zug küche fenster schrank teppich vase kerze saft
    kuchen brücke tor heft handy

tables:
  numbers:
    - zwei / drei / vier / fünf
    - sechs / sieben / acht / neun
    - zehn / elf / zwölf
    - dreizehn / vierzehn / fünfzehn / sechzehn
    - siebzehn / achtzehn / neunzehn
    - zwanzig+tens / dreißig+tens / vierzig+tens / fünfzig+tens
    - sechzig+tens / siebzig+tens / achtzig+tens / neunzig+tens
    - zweihundert / dreihundert / vierhundert / fünfhundert
    - zweitausend / dreitausend / fünftausend / zehntausend
    - hundert > zweihundert
    - tausend > zweitausend
  multiples: [zweimal / dreimal / viermal / fünfmal / zehnmal]
  ordinals: [zweit+o / dritt+o / viert+o / fünft+o, sechst+o / siebt+o / neunt+o / zehnt+o,
    elft+o / zwölft+o / dreizehnt+o / vierzehnt+o / fünfzehnt+o,
    sechzehnt+o / siebzehnt+o / achtzehnt+o / neunzehnt+o / zwanzigst+o]
  adjectives: [groß+a / klein+a, riesig+a / winzig+a, gut+a / schlecht+a, neu+a / alt+a,
    jung+a > alt+a, lang+a / kurz+a, schnell+a / langsam+a, stark+a / schwach+a, reich+a > arm+a,
    sauber+a / schmutzig+a, gesund+a / ungesund+a, krank+a > gesund+a,
    wichtig+a / unwichtig+a, falsch+a > richtig+a, einfach+a / kompliziert+a,
    schwierig+a > einfach+a, glücklich+a / unglücklich+a, traurig+a / fröhlich+a, klug+a / dumm+a,
    freundlich+a / unfreundlich+a, höflich+a / unhöflich+a, bequem+a / unbequem+a,
    angenehm+a / unangenehm+a, gefährlich+a / harmlos+a, nützlich+a / nutzlos+a,
    sinnvoll+a / sinnlos+a, interessant+a / langweilig+a, spannend+a > langweilig+a,
    positiv+a / negativ+a, öffentlich+a / privat+a, legal+a / illegal+a, gültig+a / ungültig+a,
    sichtbar+a / unsichtbar+a, bekannt+a / unbekannt+a, beliebt+a / unbeliebt+a,
    erfolgreich+a / erfolglos+a, fleißig+a / faul+a, mutig+a > ängstlich+a, modern+a / altmodisch+a,
    zuverlässig+a / unzuverlässig+a, optimistisch+a / pessimistisch+a, männlich+a / weiblich+a,
    nördlich+a / südlich+a, östlich+a / westlich+a, intern+a / extern+a,
    kurzfristig+a / langfristig+a, maximal+a / minimal+a, ober+o / unter+o, aktiv+a / passiv+a,
    akut+a / chronisch+a, gutartig+a / bösartig+a, regelmäßig+a / unregelmäßig+a,
    kostenlos+a / kostenpflichtig+a, vollständig+a / unvollständig+a,
    leer+a > voll+a, größt+o / kleinst+o, größer+o / kleiner+o, ältest+o / jüngst+o,
    höchst+o / niedrigst+o, höher+o / niedriger+o,
    billig+a / teuer|teure|teuren|teurem|teurer|teures]
  # Antonyms that hold of a <thing>, and not in a figure of speech.
  physical: [schön+a / hässlich+a, warm+a / kalt+a, heiß+a > kalt+a, dick+a / dünn+a, breit+a / schmal+a,
    hart+a / weich+a, nass+a / trocken+a, stabil+a / instabil+a, rot+a / blau+a / grün+a / gelb+a,
    schwarz+a / weiß+a, hell+a / dunkel|dunkle|dunklen|dunklem|dunkler|dunkles,
    niedrig+a / hoch|hohe|hohen|hohem|hoher|hohes, laut+a / leise|leise|leisen|leisem|leiser|leises]
  predicates: [geöffnet / geschlossen, offen > geschlossen, teuer / billig, sauber / schmutzig,
    trocken > nass, leise > laut, leer / voll, richtig / falsch, leicht / schwer, müde > wach,
    möglich / unmöglich, erlaubt / verboten, besetzt > frei, zufrieden / unzufrieden,
    verheiratet / ledig, besser / schlechter, größer / kleiner, älter / jünger, teurer / billiger,
    schneller / langsamer, länger / kürzer, wärmer / kälter, nötig / unnötig, schuldig / unschuldig,
    stärker / schwächer, schlimmer > besser, höher / niedriger, gesperrt / freigeschaltet,
    abgelaufen > gültig, kaputt > heil, pünktlich / verspätet, früh / spät, hässlich > schön]
  times:
    - Montag+day / Dienstag+day / Mittwoch+day / Donnerstag+day / Freitag+day
    - Samstag+day / Sonntag+day
    - Januar / Februar / März / April / Mai / Juni / Juli
    - September / Oktober / November / Dezember
    - Sommer / Winter
    - Frühling / Herbst
    - Vormittag / Nachmittag
    - Sonnenaufgang / Sonnenuntergang
  adverbs_of_time:
    - montags / dienstags / mittwochs / donnerstags / freitags
    - samstags / sonntags
    - morgens / abends
    - vormittags / nachmittags
    - nachts / tagsüber
    - bei Nacht / bei Tag
    - in der Nacht > am Tag
    - diese Woche / diesen Monat / dieses Jahr
    - gestern / vorgestern
    - übermorgen > morgen
    - täglich+a / wöchentlich+a / monatlich+a
    - jährlich+a > monatlich+a
    - nächste Woche / nächsten Monat / nächstes Jahr
    - letzte Woche / letzten Monat / letztes Jahr
    - jeden Tag / jede Woche
    - jeden Monat / jedes Jahr

patterns:
  attribute: <word>&!<capital>|<preposition>|<linker>|<negator>|<definite>|<indefinite>|<copula>|<auxiliary>|<affirmative>&~e|~en|~er|~es|~em
  definite_phrase: <definite> @attribute? <capital>
  finite: <copula>|<auxiliary>|<verb>
  # What follows the subject of a main clause is its verb, but for these.
  likely_verb: ~t|~te|~ten|~en&<word>&!<capital>|<preposition>|<linker>|<negator>|<affirmative>|<when>|<complement>|<place>|<definite>|<indefinite>|<numbers>|selbst|samt|statt|wegen|zuerst|zuletzt|vielleicht|entgegen|zusammen|dagegen|hingegen
  opening:
    - <stop> "|„|»? und|aber?
    - <stop> ( hallo|ja|entschuldigung|okay / guten tag|morgen|abend ) ,
  # A main clause up to its finite verb, and the subject if that comes third.
  clause:
    - "@opening ich|du|er|sie|es|wir|man <word>&!<capital>|<linker>|<preposition>|<object>|<affirmative>"
    - "@opening ( das|dies / @definite_phrase / <word>&!<linker>|<preposition>|<affirmative>|<when>|<complement>|<pronoun>|<indefinite>|<adjectives>|<predicates>|~ig|~isch|dann|nun|sonst|da~|~nd|~weise|~lich|vielleicht|hoffentlich|bestimmt <capital>? ) @finite"
    - "@opening der|die|das|mein|meine|dein|deine|sein|seine|unser|unsere|dieser|dieses <capital> @likely_verb"
    - "@opening ( <when>|hier|dort|seitdem|damals|daher|trotzdem / am|im <times> ) @finite ( <pronoun> / @definite_phrase )"
  # What stands between the finite verb and "nicht".
  middle: [<object>|<when>|das, "@definite_phrase", am|im @attribute? <times>, <when> morgen|abend|nachmittag|früh]
  asks: "!<stop>* <question>"
  # More than one statement, of which the others may contradict this one's opposite.
  complex:
    - <word>&!<digits>|dr|bzw <stop> <edge>* <word>
    - <word> ;|:|—|–|-|aber|denn|sondern|trotzdem <word> <word>
    - <word>{3} , <word>&!dass|ob|<object> <word>
    - und <pronoun>|<copula>|<auxiliary>|<verb>|~t&!<capital>
    - ( <word> <edge>* ){13}
  has: ["@opening ( <pronoun>|das / @definite_phrase ) <word>&!<copula>|<capital> <when>? ( seit <numbers>|<digits> <unit> )?", "@opening <when> <word>&!<copula> <pronoun>"]
  object_end: ["@last_verb? <stop>", <preposition>]
  participle: <word>&!<capital>|gehen|geben|gern|genau|gestern|gegen&ge~t|ge~en|~ge~t|~ge~en|be~t|ver~t|er~t|~iert|verloren|bekommen|erhalten|überwiesen|vergessen|begonnen|verstanden|empfohlen|verschrieben|unterschrieben|getan
  last_verb: <word>&!<capital>|<affirmative>|<when>|<object>|<definite>|<indefinite>|<place>&~en|~ern|~eln|ge~t|be~t|ver~t|er~t|~iert|~ge~t|über~t|unter~t|ent~t

idioms:
  - ( freude|vergnügen ist ganz? auf <definite> seite / auf der hand|hut|kippe / unter dach und fach )
  - guten|gute|schönen|schöne|schönes tag|morgen|abend|nacht|appetit|rutsch|besserung|reise|dank|gruß|grüße|wochenende|frage|dinge
  - ( kurz und gut / groß und klein / jung und alt / alt und jung / schwarz auf weiß / arm und reich )
  - im großen und
  - <adjectives>|<adverbs_of_time>|heute|morgen und|oder|bis|auf <adjectives>|<adverbs_of_time>|heute|morgen
  - rote|roten|roter faden|zahlen|karte|teppich|tuch|kreuz|bete|liste
  - grüne|grünen|grünes|grüner licht|daumen|zweig|welle|tee
  - blaue|blauen|blaues|blauem auge|wunder|brief|fleck|flecken
  - schwarze|schwarzen|schwarzes|schwarzer loch|löcher|schaf|schafe|brett|humor|zahlen|liste|peter|tee
  - weiße|weißen weste|haus
  - kalte|kalten|kalter schulter|füße|krieg|kaffee
  - heiße|heißen|heißer brei|luft|stein|draht|eisen
  - lange|langen bank|gesichter|sicht|rede|leitung
  - alte|alten|altes|alter eisen|hase|hut|testament|schule|zeiten
  - neue|neuen|neues jahr|testament
  - große|großen|großes glocke|klappe|los|stücke|kino|stil|bruder|schwester
  - ( harter|harte hand / neuen ufern / mir|uns neu / wird|werden|wurde|wurden laut / gott sei dank / schlechten eltern / gute|schlechte|unglückliche figur / neue|neuen herausforderung / ich bitte dich|sie / großer|großem <capital> )
  - kurzen|kurzer prozess|hand|sinn
  - ( billiger|billigen|billige trick|tricks|ausrede / alten|neuen|alter|neuer markt|weg|hafen|friedhof )
  - ( nicht vor dem abend loben / nicht weit vom stamm / nicht aller tage / nicht vom himmel / nicht alle tassen / nicht die bohne / kein~ bestand|blatt|wort|finger|auge|hahn|grund|ende|zweifel|hehl|halt|pardon|deut|schimmer|mensch|schwein|zuckerschlecken|ponyhof )
  - ( falschem|falschen|falscher namen|flagge|hals|film|fuß / wahrer|wahre|wahres <capital> / gute|guten tat|laune|glauben|gewissen|zweck|ton )
  - ( harten|harter hund|kern|nuss|brocken / ein|eine jammer|wucht|witz|hammer|schande|katastrophe|frechheit|traum / schnauze|nase voll / nach der|dem anderen / covid <numbers> / zweiter vorname / 100 %|prozent )
  - mir|ihr|ihm|dir|uns <word>? schlecht|gut <edge>
  - dicke|dickes|dicken luft|fell|ende
  - ( sieben sachen / alle vier|viere / unter vier augen / fünf vor zwölf / zwei fliegen|linke / außer|in|gib acht )
  - zweiter|zweite|zweiten|dritte|dritten hand|geige|welt|weltkrieg|reich|blick|bildungsweg|wahl|liga|advent|weihnachtstag
  - ( tut|tat <object> leid / keine ahnung|sorge|ursache|frage|panik / auf keinen fall / kein wunder|problem|thema )
  - ( von gestern / bis heute / noch heute / heute noch / eines morgens|abends / nicht wahr|zuletzt )

guards:
  number_swap:
    not_after: ["<numbers>|<digits>|ein bis|oder|und|-|–|von|zu|mal|,", zwischen, <numbers>]
    not_before: ["bis|oder|und|-|–|von|mal|plus|minus|, <numbers>|<digits>", <numbers>, . <capital>]
    unless: [beide|beiden|beides, prozent ... prozent]
  adjective_swap:
    not_after: [wie|tief, verdammt|leider|mist|glück|endlich !<stop>*]
    not_before: [oder, <word>* und <definite> ~e|~en&!<capital>, <capital> <capital>, minderheit|mehrheit, "<word>* eingestellt|erfunden|geboren|gegründet", ", !<linker>|<definite>|<pronoun>"]
    unless: [sondern, "@complex", erstell~|erzeug~|erfind~|gründe~|eröffne~|entwick~|entsteh~ ... neue~]
  time_swap:
    # Not every month has its last days.
    unless: [sonne|sonnenaufgang|aufwachen|wache|frühstück, "( 29|30|31 . / neunundzwanzigst~|~dreißigst~ ) <times>"]
  negation_add:
    not_after: ["<negator> !<stop>*"]
    not_before: ["@asks", "!<stop>* <negator>|aber|sondern", <word>* <affirmative>|als|oder|allen|aller|allem|ganze~, "!<stop>* und"]
    unless: ["@complex"]
  negation_remove:
    not_after: ["<negator>|<negative>|wenn|falls|ob|warum|wer|was|weil|seit|sonst|entweder|dummerweise|damit|hoffe|hoffentlich|sei|seid|vergiss|vergesst|vergessen !<stop>*", <edge>]
    not_before: ["@asks", "!<stop>* <negator>|<negative>", "<word>* , !dass|ob|was|wie|wo|die|der|das|welche~"]
    unless: ["@complex"]

rules:
  number_swap:
    - {swap: [zwanzig / einundzwanzig / zweiundzwanzig / dreiundzwanzig], before: [uhr]}
    - swap: numbers
      before: ["@attribute? <capital>"]
      not_after: [ein|eine|einige~|mehrere~|paar|viele~|kein~]
      unless: [~zig|~ßig uhr]
    - {swap: numbers, match: "!~zig|~ßig", after: [um|gegen|halb], before: [<edge>|<word>&!<capital>]}
    - swap: multiples
    - swap: [einen Bruder > zwei Brüder, eine Schwester > zwei Schwestern, ein Kind > zwei Kinder,
        einen Sohn > zwei Söhne, eine Tochter > zwei Töchter, eine Tablette > zwei Tabletten]
      after: [<auxiliary>|nehme|nimmt]
      before: [<stop>]
    - {swap: ordinals, after: [<definite>|im|am|zum|beim], before: [<capital>], unless: [erste~]}
    - {match: <digits>, to: "$1:nearby"}

  adjective_swap:
    - {swap: [link+o / recht+o], before: [<body>], unless: ["link~ ... recht~", "recht~ ... link~"]}
    - {swap: [hohes / leichtes, starke|starken / leichte|leichten], before: [fieber|schmerzen|~schmerzen|husten]}
    - swap: [alt+o > jung+o]
      before: [mann|männer|frau|frauen|dame|herr|leute|menschen|hund]
    - swap: adjectives
      match: ~e|~en|~em|~er|~es
      after: [<definite>|<indefinite>|<preposition>|<numbers>|<stop>|kein~|sehr|<auxiliary>|<verb>|viele]
      before: [<capital>]
    - {swap: physical, match: ~e|~en|~em|~er|~es, before: [<thing>]}
    - swap: physical
      match: "!~e|~en|~em|~er|~es"
      after: ["( <thing>|es|das|mir <copula> / <copula> ( es / <definite> <thing> ) ) <when>|hier? nicht? sehr|zu|ziemlich?"]
      before: [<edge>]
    - {swap: [schlimmer / schlechter > besser, besser > schlechter, stärker / schwächer], after: [wird|werden immer?], before: [<stop>]}
    - swap: [alt > jung]
      after: ["ich|du|wir @finite <word>?", "@finite ich|du|wir <word>?"]
      before: [<edge>]
    - swap: predicates
      after: ["<copula>&!w[iu]~|werden ( <pronoun>|das / @definite_phrase )? @middle? nicht? sehr|zu|ziemlich|viel|immer|schon|noch|ganz?"]
      before: [<edge>|als]
    - swap: adjectives
      match: "!~e|~en|~em|~er|~es|bekannt"
      unless: [geschrei|freude|jubel|aufregung|sonst|not|versuchung]
      after: ["<copula> ( <pronoun>|das / @definite_phrase )? @middle? nicht? sehr|zu|ziemlich|immer|so|wirklich?"]
      before: [<edge>]

  time_swap:
    - {swap: times, not_after: [herr|frau|und|bis], not_before: [und|bis|-]}
    - {swap: [Mitternacht / Mittag], after: [gegen|bis|seit]}
    - {swap: [August > Oktober], after: [im|seit|bis|ab|ende|anfang|mitte]}
    - swap: [Morgen / Abend]
      match: <capital>
      after: [am|heute|gestern|jeden|diesen|nächsten|frühen|einem|ganzen]
    - {swap: adverbs_of_time, match: "!nächste~|letzte~|jede~|diese~|in", not_before: [vom|zum|des|und]}
    - {swap: adverbs_of_time, not_after: [<definite>|<preposition>|ende|anfang|mitte|fast], not_before: [vom|von|zum|des|der|auf|und]}
    - {swap: [morgen > übermorgen], not_after: [guten|heute|gestern|am|jeden], not_before: [<edge> <capital>], unless: [übermorgen]}
    - {swap: [heute > gestern], after: [war|waren|hatte|hatten|kam|ging <word>*], unless: [gestern]}
    - {swap: [heute > gestern], before: ["war|waren|hatte|hatten|kam|ging"], unless: [gestern]}
    - {swap: [heute > gestern], after: [habe|hat|haben|hast|habt <word>*], before: ["<word>* @participle <edge>"], unless: [gestern|geöffnet|geschlossen]}
    - {swap: [heute > gestern], before: ["habe|hat|haben|hast|habt <word>* @participle <edge>"], unless: [gestern|geöffnet|geschlossen]}
    # Without a sign of a plan, "heute" may be "nowadays".
    - swap: [heute > morgen]
      not_before: [morgen]
      unless: [<past>|morgen|früher|damals|noch|mehr|schon, "@participle <edge>"]
      after: [ich|du|wir|wetter <word>*, kommt|kommen|fährt|beginnt|endet|öffnet|schließt|regnet|ruft|findet <word>*]
    - {swap: [heute > morgen], before: [abend|nachmittag|vormittag|mittag|früh|um|geöffnet|geschlossen, <word> ich|du|wir, ist <times>], unless: [<past>&!geöffnet|geschlossen, morgen, "hat|habe|haben <word>* @participle <edge>"]}
    - {swap: [vor / nach], before: [dem essen|frühstück|mittagessen|abendessen|termin|urlaub, der operation|arbeit|schule]}
    - {swap: [oft / selten, häufig > selten], after: ["@clause <object>?"], not_before: [<word>* <negator>|<affirmative>|genug]}
    - swap: [Minuten / Stunden, Sekunden > Minuten, Tage|Tagen / Wochen|Wochen, Monate|Monaten / Jahre|Jahren]
      match: "!wochen"
      after: [<numbers>|<digits>|paar|einige|einigen|wenige|wenigen|mehrere]
      not_before: [alt|am|pro|vor|nach]
      not_after: [über|unter|mit|ab <word>]
      unless: [alter|alt|älter|jünger|~jährig~]
    - {swap: [Wochen > Monaten], after: [in|vor|seit|nach <numbers>|<digits>]}
    - {swap: [Wochen > Monate], after: [<numbers>|<digits>], not_after: ["<preposition>&!für|den <word>? <word>? <word>"]}

  negation_add:
    - {match: seit, to: nicht $1, after: ["@clause"], before: [<numbers>|<digits> <unit> <stop>]}
    - {match: <man>, to: kein $1, after: ["@opening <pronoun> <copula>"], before: [<stop>]}
    - {match: <woman>, to: keine $1, after: ["@opening <pronoun> <copula>"], before: [<stop>]}
    - {match: jeden|jede|jedes, to: nicht $1, after: ["@clause <object>?"], before: [tag|morgen|abend|woche|monat|jahr|<times> <particle>? <stop>]}
    - {match: <numbers>|<digits>, to: nicht $1, after: ["@clause"], before: [jahre alt <stop>]}
    - swap: [ein+ein > kein+ein]
      after: ["@clause ( <object>|<when> / am <times> / um <numbers>|<digits> uhr )*"]
      before: ["@attribute? <capital>"]
      not_before: [paar|bisschen|menge|weile|reihe|million|<unit>]
    - {match: zeit|angst|lust|hilfe|milch|arbeit|<plural>, to: keine $1, after: ["@has"], before: ["@object_end"]}
    - {match: hunger|durst|kaffee|tee|husten|urlaub|alkohol|zucker|diabetes, to: keinen $1, after: ["@has"], before: ["@object_end"]}
    - {match: "~es? geld|fleisch|fieber|wasser|bargeld|insulin|asthma|interesse", to: kein $1 $2, after: ["@has"], before: ["@object_end"]}
    - match: <numbers>
      to: keine $1
      after: ["@opening <pronoun> brauche|brauchen|braucht"]
      before: ["@attribute? <capital>"]
    - match: <numbers>|<digits>
      to: nicht $1
      after: ["@clause <object>|<when>*"]
      before: ["@attribute? <capital> @last_verb? <stop>"]
    - match: <word>&!<capital>|<affirmative>|<when>|<object>|<definite>|<indefinite>|<place>|<preposition>|<copula>&~isch|~lich|~ig|~bar|~sam|~los|~haft|berechtigt|miteinander
      to: nicht $1
      after: ["@clause @middle{0,4}"]
      not_after: ["@opening ( <pronoun>|das / @definite_phrase ) !<copula>|<auxiliary> <word>*"]
      before: [gegen|für|auf <definite>? <capital> <stop>, "@participle werden <stop>"]
    - {match: allergisch|zuständig|verantwortlich|geeignet|versichert|einverstanden|zufrieden, to: nicht $1, after: ["@clause @middle{0,4} ( gegen|für|mit <definite>? <capital> )?"], before: [<stop>|<preposition>]}
    - {match: <multiples>, to: nicht $1, after: ["@clause @middle{0,4}"], before: ["@participle <stop>"]}
    - {match: <digits>, to: nicht $1, after: ["@opening @definite_phrase ist|lautet"], before: [<stop>]}
    - {match: zu hause, to: nicht $1 $2, after: ["@clause @middle{0,4}"], before: [<stop>]}
    - {match: sehr <adjectives>|<physical>|<predicates>, to: nicht $2, after: ["@clause @middle{0,4}"], before: [<stop>]}
    - {match: zu <adjectives>|<physical>|<predicates>, to: nicht $1 $2, after: ["@clause @middle{0,4}"], before: [<stop>]}
    - {match: "@participle werden", to: nicht $1 $2, after: ["@clause @middle{0,4}"], before: [<stop>]}
    - {match: "@definite_phrase", to: $1 nicht, after: ["<stop> bitte? ~en sie bitte?"], before: [<particle>? <stop>]}
    - match: <adjectives>|<predicates>|<complement>|<particle>|weh
      to: nicht $1
      after: ["@clause @middle{0,4}"]
      before: [sein|werden|gewesen|geworden|bleiben? <stop>]
    - {match: <physical>, to: nicht $1, after: ["@clause @middle{0,4}"], before: [<stop>]}
    - match: <preposition>&!seit|bis|ab|zu
      to: nicht $1
      after: ["@clause @middle{0,4}"]
      not_after: [<copula> <word>* <capital>&!<times>]
      before: ["<definite>? @attribute? <capital>&!<times> @last_verb? <stop>", "<numbers>|<digits> uhr? <particle>? <stop>"]
    - {match: "@last_verb", to: nicht $1, after: ["@clause @middle{0,4}"], before: [<stop>]}
    - match: der|die|das|mein~|dein~|unser~ <capital>
      to: nicht $1 $2
      after: ["@opening das|dies|ich|er|sie <copula>"]
      before: [<stop>]
    - match: ~t|~e|~en|<verb>&!<copula>|<auxiliary>|<affirmative>|<when>|zuerst|zuletzt|nicht|jetzt
      to: $1 nicht
      after: ["@opening ( <pronoun>|das / @definite_phrase )"]
      before: [<stop>]
    - match: ( @definite_phrase / <object>|<when>|das / am|im <times> )
      to: $1 nicht
      after: ["@clause @middle{0,4}"]
      not_after: [<copula>|es|lebe|lasse|lässt|nennen|nennt <word>*, <capital>]
      before: [<stop>]

  negation_remove:
    - {match: "keine|keinen|kein ( @attribute? <mass> )", to: $2, not_after: [<preposition>]}
    - {match: keine <plural>, to: $2, not_after: [<preposition>]}
    - {match: noch nicht, to: schon, after: ["@clause @middle{0,4}"], before: ["@participle <stop>", <complement>|<predicates> <stop>]}
    - {match: <verb> nie|niemals, to: $1, after: ["@opening ( <pronoun> / @definite_phrase )"], before: [<stop>]}
    - {match: nicht ~zu~en, to: $2, after: ["bitte|bitten|ersuchen|empfehle|empfehlen|rate|raten <word>* , <object>|<definite> <capital>?"], before: [<stop>]}
    - swap: [kein > ein, keinen > einen, keinem > einem]
      before: ["@attribute? <capital>"]
      not_after: [<preposition>]
      not_before: ["@attribute? <mass>|<plural>|~en&!garten|wagen|kuchen"]
    - swap: [keine > eine]
      before: ["@attribute? ~ung|~heit|~keit|~schaft|~ion|~tät|~in|idee|karte|frau|uhr|antwort|chance|rolle|schwester|tochter|katze|brille"]
    - {match: nicht zu hause, to: $2 $3, after: ["@clause @middle{0,4}"]}
    - match: nicht <word>&!<negative>|<negator>|<numbers>|zu|viel|ein~|~zu~en
      to: $2
      after: ["@clause <word>*"]
    - match: <word>&!<negative>|<negator> nicht
      to: $1
      after: ["@opening <word>+"]
      before: [<stop>]

values:
  confusions: [zwei / drei, dreizehn / dreißig, vierzehn / vierzig, fünfzehn / fünfzig,
    sechzehn / sechzig, siebzehn / siebzig, achtzehn / achtzig, neunzehn / neunzig]
  numbers: [zwei / drei, drei / vier, vier / fünf, fünf / neun, sechs / sieben, acht / neun,
    neun / zehn, elf / zwölf, zwanzig / dreißig, vierzig / fünfzig, sechzig / siebzig,
    achtzig / neunzig, einhundert / zweihundert, eintausend / zweitausend, hundert > zweihundert,
    tausend > zweitausend]
  digits: [eins / neun, null / fünf, zwo > drei]
  before_digits: ['\w*(?:nummer|code|zahl|ziffern)(?:\W+\p{L}+){0,3}?\W*', '(?:pin|plz|nr|durchwahl)(?:\W+\p{L}+)?\W*', 'endet (?:auf|mit)']
  not_before: ['-?(?:schein|münze|stück)\w*']
