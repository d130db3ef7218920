# Italian. docs/flips.md explains the format.
version: 1
split: (?<=\p{L}['’])

joins:
  sounds: ['[aeiouàèéìòùh]|8|11\b', 's[^aeiouàèéìòù]|z|gn|ps']
  forms: >-
    il|l'|lo la|l'|la i|gli|gli un|un|uno una|un'|una del|dell'|dello della|dell'|della
    dei|degli|degli al|all'|allo alla|all'|alla ai|agli|agli nel|nell'|nello nella|nell'|nella
    nei|negli|negli dal|dall'|dallo dalla|dall'|dalla dai|dagli|dagli sul|sull'|sullo
    sulla|sull'|sulla sui|sugli|sugli quel|quell'|quello quella|quell'|quella quei|quegli|quegli
    e|e|e e|ed|e di|di|di di|d'|di

inflections:
  o: o|a|i|e
  e: e|e|i|i
  co: co|ca|chi|che
  go: go|ga|ghi|ghe
  ci: co|ca|ci|che
  io: io|ia|i|ie
  are: o|a|iamo|ate|ano|ò|erò|erà|eremo|eranno
  ere: o|e|iamo|ete|ono
  isc: isco|isce|iamo|iscono|ì
  tens: ~|~due|~tré|~quattro|~cinque|~sei|~sette|~nove

# What shows that an adjective is masculine, feminine, masculine plural or feminine plural.
agreement:
  - ( il|lo|un|uno|questo|quel|del|nel|al|sul|dal|mio|suo @noun_only / <edge> ( il|lo|questo|quel|mio <possessive>? <word>? / lui ) @is )
  - ( la|una|un'|questa|quella|della|nella|alla|sulla|dalla|mia|sua @noun_only / <edge> ( la|questa|quella|mia <possessive>? <word>? / lei|ella ) @is )
  - ( i|gli|questi|quei|dei|degli|nei|ai|sui|dai|miei|suoi @noun_only / <numbers> ~i&!~ioni / <edge> i|gli|questi|quei <possessive>? <word>? @is )
  - ( le|queste|quelle|delle|nelle|alle|sulle|dalle|mie|sue @noun_only / <numbers> ~e / <edge> le|queste|quelle <possessive>? <word>? @is )

words:
  copula: sono è siamo siete ero era eravamo erano sarò sarà saremo saranno sarebbe fu furono sembra
    sembrava
  finite:
    - ho hai ha abbiamo avete hanno avrò avrà avrei avrebbe posso puoi può possiamo potete
      possono potrà potrebbe voglio vuoi vuole vogliamo vogliono vorrei devo devi deve dobbiamo
      devono dovrebbe so sai sa sappiamo sanno vado va andiamo vanno andrò andrà vengo viene veniamo
      vengono verrò verrà venne vennero faccio fa facciamo fanno fece sto sta stiamo stanno piace
      piacciono serve servono esco esce bevo beve riesco riesce vide prese piove contiene
      permette consente costa costano duole soffre soffro soffrono tossisce sanguina dura durano
      possiede comprende appartiene include richiede produce presenta riguarda rimane resta vinse
      morì nacque ottenne partecipò vuol conviene bisogna manca mancano scade
    - +are parl arriv abit am compr trov funzion ascolt aspett pens ricord torn chiam us lavor
      accett utilizz rappresent mostr entr fum guid prenot autorizz desider
    - +are guard ripar prepar cant ball lav insegn indoss impar controll cammin nuot
      telefon conferm cancell annull mand incontr visit aiut ferm pass rest cucin suon
    - leggo legge leggiamo leggono metto mette perdo perde rispondo risponde pulisce spedisce paga
      pagano cerca cercano cambia viaggia gioco gioca giocano spiega dimentica escono bevono
    - mangio mangia mangiamo mangiano pago paghiamo inizia iniziano comincia studia cerco
    - +ere ved prend cred conosc viv scriv chiud vend esist dipend ricev corr
    - dormo dorme parto partiamo partono apre aprono sento sente offre
    - +isc cap fin prefer forn
    - ~[a-z][a-z]erà ~[a-z][a-z]irà ~[a-z][a-z]erò ~[a-z][a-z]eranno ~[a-z][a-z]eremo
    - ~[a-z][a-z][aei]vano ~[a-z][a-z][ae]va ~[a-z][a-z][ae]vo ~arono
  # Words with the shape of a verb that are not verbs.
  lookalike: brava bravo schiava schiavo ottava ottavo allieva allievo rilievo sollievo medioevo
    rispondeva diceva divano amo uso trovate arrivate entrate chiamate usate utilizzate
    guardate preparate cantate lavate controllate confermate cancellate annullate mandate passate
    fermate visitate riparo canto ballo controllo cammino nuoto telefono incontro aiuto gioco fermo
    passo resto suono conferma visita ferma cucina legge
  participle: ~ato ~ata ~ati ~ate ~uto ~uta ~ito ~ita fatto detto visto preso messo scritto perso
    chiesto letto speso chiuso aperto rotto vinto deciso risposto scelto
  body: braccio gamba ginocchio mano piede caviglia polso gomito spalla anca occhio orecchio lato
    polmone rene
  # Orders to several people, which take "non" as they stand.
  order: bloccate chiudete cancellate annullate chiamate aprite mandate inviate prendete usate
    toccate pagate cambiate firmate
  pronoun: io tu lui lei egli ella noi voi loro essi esse essa esso questo ciò
  clitic: mi ti si ci vi lo la li le gli ne me te se ce ve c' l' m' s' glielo gliela
  determiner: il lo la l' i gli le questo questa questi queste quel quella quei quest' quell'
  indefinite: un uno una un'
  possessive: mio mia miei mie tuo tua tuoi tue suo sua suoi sue nostro nostra nostri nostre vostro
    vostra loro
  preposition: di d' a ad da in con su per tra fra del dello della dell' dei degli delle al allo alla
    all' ai agli alle nel nello nella nell' nei negli nelle dal dalla dall' dai dalle sul sulla sull'
    sui sulle dopo prima
  linker: e ed o ma che chi cui se quando come dove perché mentre però quindi anzi quanto
  negator: non no mai niente nulla nessun~ né neanche nemmeno neppure senza mica affatto alcun alcuno
    alcuna
  # Words that a sentence can hold only while it is affirmative, and only while it is negative.
  affirmative: già anche ancora sempre quasi qualche qualcosa qualcuno alcuni alcune solo soltanto
    pure piuttosto proprio appena subito poi invece tutto tutti tutta tutte poco pochi po' ogni così
    tanto ormai forse infatti inoltre persino perfino addirittura diversi diverse vari varie più meno
    allora spesso almeno entrambi
  negative: più ancora che ma bensì solo soltanto altro tanto poi certo necessariamente proprio
    granché finché appena sempre tutto tutti troppo molto così bisogno dubbio importa meno pure
    punto mica affatto nemmeno se tardò ora minimamente assolutamente
  degree: molto troppo così abbastanza davvero piuttosto tanto
  months: gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre
    dicembre
  unit: anni giorni mesi ore minuti settimane secondi euro lire volte persone
  thing: macchina auto bicicletta borsa valigia valigie camicia cappotto giacca pantaloni vestito
    gonna cappello berretto scarpe calze maglia maglione asciugamano coperta letto sedia sedie
    tavolo divano porta muro pavimento tetto stanza camera sala studio casa case torre albero fiore
    fiori strada fiume libro penna carta cavo pulsante luce lampada tazza bicchiere bottiglia piatto
    scatola palla cane gatto cavallo barca pacco pietra occhi capelli mela pasto minestra zuppa
    acqua caffè tè latte birra pane clima vento aria doccia bagno forno giornata mattina estate
    inverno treno prezzo prezzi temperatura montagna febbre pressione tasso
    sciarpa guanti cintura stivali camicie zaino finestra armadio tappeto vaso candela torta succo
    salsa pizza ponte quaderno telefono camion

tables:
  numbers:
    - due / tre / quattro / cinque
    - sette / otto / nove
    - dieci / undici / dodici
    - tredici / quattordici / quindici / sedici
    - diciassette / diciotto / diciannove
    - trenta+tens / quaranta+tens / cinquanta+tens / sessanta+tens
    - settanta+tens / ottanta+tens / novanta+tens
    - ventidue / ventitré / ventiquattro / venticinque / ventisei
    - duecento / trecento / quattrocento / cinquecento
    - duemila / tremila / cinquemila / diecimila
    - decine / centinaia / migliaia
    - milioni / miliardi
  ordinals: [terz+o / quint+o, sest+o / settim+o / decim+o]
  # Adjectives that may stand before their noun.
  leading: [grand+e / piccol+o, gross+o > piccol+o,
    ottim+o / pessim+o, enorm+e / minuscol+o]
  # Adjectives that follow their noun, or "essere".
  adjectives: [grand+e / piccol+o, nuov+o / vecch+io, apert+o / chius+o, facil+e / difficil+e,
    veloc+e / lent+o, rapid+o > lent+o, ric+co / pover+o, spor+co / pulit+o, felic+e > trist+e,
    lun+go / cort+o, fort+e / debol+e, bell+o / brutt+o, giovan+e / anzian+o,
    util+e / inutil+e, visibil+e / invisibil+e, semplic+e / complicat+o, compless+o > semplic+e,
    pericolos+o > sicur+o, interessant+e / noios+o, positiv+o / negativ+o, legal+e / illegal+e,
    rumoros+o / silenzios+o, enorm+e / minuscol+o, modern+o / anti+co, gentil+e / scortes+e,
    intelligent+e / stupid+o, colpevol+e / innocent+e, favorevol+e / sfavorevol+e,
    comod+o / scomod+o, piacevol+e / spiacevol+e, efficac+e / inefficac+e, stabil+e / instabil+e,
    superior+e / inferior+e, intern+o / estern+o, oriental+e / occidental+e, maschil+e / femminil+e,
    vertical+e / orizzontal+e, costos+o > economi+ci, fortunat+o / sfortunat+o,
    simpati+ci / antipati+ci, benign+o / malign+o, regolar+e / irregolar+e,
    corrett+o / errat+o, obbligator+io / facoltativ+o, temporane+o / permanent+e]
  # Antonyms that hold of a <thing>, and not in a figure of speech.
  physical: [cald+o / fredd+o, pien+o / vuot+o, pesant+e / legger+o, lar+go / strett+o,
    alt+o / bass+o, bagnat+o / asciutt+o, morbid+o > dur+o, scur+o > chiar+o, ner+o / bian+co,
    ross+o / giall+o, verd+e > ross+o, azzurr+o > ross+o]
  predicates: [buon+o / cattiv+o, alt+o / bass+o, trist+e > felic+e, ver+o / fals+o, giust+o / sbagliat+o, possibil+e / impossibil+e, occupat+o / liber+o,
    present+e / assent+e, malat+o / san+o, stan+co > riposat+o, content+o / scontent+o,
    vicin+o / lontan+o, acces+o / spent+o, car+o > economi+ci, viv+o > mort+o, presto / tardi,
    bloccat+o / sbloccat+o, attiv+o / inattiv+o, scadut+o / valid+o, grav+e / liev+e,
    soddisfatt+o / insoddisfatt+o, disponibil+e > esaurit+o, gratuit+o > a pagamento|a pagamento|a pagamento|a pagamento]
  times:
    - lunedì / martedì / mercoledì / giovedì / venerdì
    - gennaio / febbraio / marzo / aprile / maggio / giugno / luglio
    - agosto / settembre / ottobre / novembre / dicembre
    - mattina / sera
    - mattinata / serata
    - mattino / pomeriggio
    - domani / dopodomani
    - domattina > domani sera
    - stanotte / stasera > domani
    - stamattina > ieri sera
    - ieri > l'altro ieri
    - d'estate / d'inverno
    - in estate / in inverno
    - in primavera / in autunno
    - all'alba / al tramonto
    - di notte / di giorno
    - la settimana prossima / il mese prossimo / l'anno prossimo
    - la prossima settimana / il prossimo mese / il prossimo anno
    - la settimana scorsa / il mese scorso / l'anno scorso
    - ogni giorno / ogni settimana
    - ogni mese / ogni anno
    - tutti i giorni / tutte le settimane
    - tutti i mesi / tutti gli anni
    - questa settimana / questo mese / quest'anno

patterns:
  content:
    - <word>&!<determiner>|<indefinite>|<preposition>|<linker>|<negator>|<affirmative>|<pronoun>|<clitic>|<copula>|<finite>|<possessive>
    - <lookalike>&!~va|amo
  opening:
    - <stop> «|“|"|—|-? ( e|ma|oggi|ieri|domani|ora|adesso ,? )?
    - <stop> buongiorno|buonasera|salve|pronto|sì|scusi|dottore|dottoressa ,
  subject:
    - "@opening <pronoun>?"
    - "@opening ( <determiner> <possessive>? / <possessive> ) @content @content? ( di|del|della|dei|delle|dell' @content )?"
    - "@opening @content <capital>+"
    - "@opening <word>&!<linker>|<affirmative>|<preposition>|<clitic>|<determiner>|<indefinite>|<finite>|<copula>|~mente|~re|~ndo|<participle>|cosa"
  noun_only: <word>&!<copula>? <degree>?
  is: non? <copula> <degree>|più?
  soon: [<edge>|oggi|qui|<times>, il|la|di|al <times>|sabato|domenica]
  verb: <copula>|<finite>&!<lookalike>
  # A word that is a verb where a pronoun or "non" comes before it, and an object after.
  likely_verb: ~o|~a|~e|~i&<word>&!~re|~rsi|~rlo|~rla|~rmi|~rti|~ndo|~mente|<participle>|<adjectives>|<predicates>|<affirmative>|<negative>|<negator>|<linker>|<preposition>|<determiner>|<indefinite>|<possessive>|<pronoun>|<clitic>|<capital>|stess~|ultim~
  asks: "!<stop>* <question>"
  # More than one statement, of which the others may contradict this one's opposite.
  complex:
    - <word>&!sig|dott <stop> <edge>* <word>
    - <word> ;|:|—|–|-|ma|però|perché|poiché|senza <word> <word>
    - <word>{3} , <word> <word>
    - ", <word>+ , <word>"
    - ( <word> <edge>* ){15}
  # A verb in -are that opens a sentence may be an order, which has another negative.
  order_or_cry:
    - <stop> guarda|ascolta|aspetta|pensa|ricorda|controlla|conferma|prepara|chiama|torna|entra|passa|resta|manda|aiuta|cerca|spiega|dimentica
    - <stop> ~a&<finite>&!ha <word>* ¡|!
  plan: ~rà|~rò|~remo|~ranno|posso|devo|voglio|vorrei|vado|andiamo|vengo|parto|parte|arrivo|arriva|lavoro|piove|apre|chiude|aperto|chiuso|scade
  not_a_plan: [ho|ha|hai|abbiamo|hanno|sono|è|siamo <word>? <participle>&!aperto|chiuso, ~ava|~eva|era|domani|ieri|ancora|fino|ad|tutt']

idioms:
  - ( regna|regnava / fa|fare|faccia|fai il|la bambino|bambina|furbo|furba|scemo|finto )
  - buona|buone sera|notte|giornata|serata|fortuna|fede|parte|volta|pace|volontà|ora|norma|misura
  - ( alta|bassa voce|marea|stagione|quota / voce alta|bassa / a|in breve / a lungo / di nuovo / al verde )
  - ( cronaca|pecora|mercato|buco|lavoro|scatola nera|nero / carta|notte|arma|vino|settimana bianca|bianco )
  - ( filo|pesce|vino|croce|tappeto|luci rosso|rossa|rosse / sangue|guerra|doccia freddo|fredda / aria|mare|cielo|bocca|braccia|occhi aperta|aperto|aperte|aperti )
  - ( acqua calda / grande|grandi parte|linee|magazzini / lungo termine|periodo|andare / bella e|figura|vista / luna piena )
  - <adjectives>|<times> e|ed|o|né|a|alla|al <adjectives>|<times>
  - ( tutti|tutte e <numbers> / due|quattro passi|chiacchiere|parole|piccioni|soldi|occhi|gatti|salti|conti|piedi|venti / in due|quattro / i|le|dei|delle|dai|dalle|ai|noi|voi|loro|quei|quelle|questi|queste|<possessive> due / 100 % / nuovi ricchi / buone maniere / buona compagnia )
  # A phrase that starts with an infinitive and has no finite verb is nearly always a saying.
  - ^ far|fare|avere|aver|essere|dare|dar|mettere|prendere|andare|chiudere <word>&!<copula>|<finite>+ <stop>
  - ( febbre gialla|rossa / non <word>? <word>? peli|fiato|ciglio|dito|tubo|acca|monaco|primavera / non <word>? <word>? <word>? pelle|panni )
  - ( sette chiavi|camicie|vite|mari / faccia|barba|gambe|lingua lunga|lunghe|corte|corta / grande mondo|pubblico|schermo / terzo mondo|settore / terze|terza parti|età|persona / sesto senso / settimo cielo / per cento )
  - ( non vedo|vede|vediamo l' ora / non c' è male|di|verso / va bene / si tratta|trattava / vale a dire / è vero , )

guards:
  number_swap:
    not_after: ["<numbers>|<digits>|uno|una|un a|o|e|-|su|,", <numbers>, tra|fra le|i, <capital>]
    not_before: ["a|o|-|su|alle|, <numbers>|<digits>", e <numbers>|<digits>&!quindici|trenta|quarantacinque, <numbers>, <capital>]
    unless: [entrambi|entrambe|opposti|opposte|litiganti, <numbers> senza <numbers>, ":", uno|una per, occhi|mani|braccia|gambe|orecchi~|guance|piedi ... due, ", <word>+ , <word>+ e|ed"]
  time_swap:
    # Not every month has its last days.
    unless: [29|30|31|ventinove|trenta|trentuno <months>, sole|luna|sveglia|svegli~|colazione, venerdì 13|17, ~000|~mila|milioni anni]
  adjective_swap:
    not_before: [<capital>]
    not_after: [non <word> più, non sempre <word>, purtroppo <edge>? <word>*]
    unless: ["@complex"]
  negation_add:
    not_after: ["<negator> !<stop>*"]
    not_before:
      - "@asks"
      - "!<stop>* <negator>|ma"
      - <word>? <word>? <affirmative>|~mente|~issim[oaie]&!ogni|più
      - <word>? <word>? più !<adjectives>
      - <word>* qualche|qualcosa|qualcuno|alcuni|alcune|già|quasi|e|ed|anche|sia|dei|delle|degli
      - <edge>&!.
      - "<word>* ,|;|: <word> <word> <word>"
      - <capital>+ <edge>
      - quindi|dunque|però|appunto
      - <word>* come|meglio|peggio|tante|tanti
      - <word>* , <word> ,
      - <word>+ molto
      - <word>* ( di nuovo|più / appunto|~mente )
      - <word>+ troppo
      - <word>* con gioia|piacere|stupore|orrore|dolore|sorpresa|cura|forza
      - <word>* po'|perché|infine|improvviso|anch'|boia|primo|prima
      - <word>* , <word>&!signore|signora|dottore|grazie|per|<capital>
      - <word>+ <word> che
      - a <word>&~r|~re
      - <word>* a passi
      # What is described in detail is taken to exist.
      - <word>* <indefinite> @content @content <indefinite>|dal|dalla|dai|dalle
      - che|com'|quanto|quanta <word>+ ¡|!
    unless: ["@complex", "@order_or_cry"]
  negation_remove:
    not_after: ["<negator>|se|finché|perché|chi|meno|quanto|ancora|per|più !<stop>*"]
    not_before: ["@asks", "!<stop>* <negator>|ma|bensì|anzi", <word>* <negative>, "<word>* ,|;|: <word> <word> <word>", affari|da, <word>* e|ed|perché|anche|prima|infine|mano|occhio]
    unless: ["@complex", <stop> non <word>&!<order>|<copula>|ho|posso|voglio|so <determiner> <word> ¡|!]

rules:
  number_swap:
    # A day of the month and an hour of the clock have their limits.
    - {swap: [venti / ventidue / ventitré], after: [alle|dalle|le|ore]}
    - {swap: [venti / trenta > ventidue], before: [<months>]}
    - {swap: numbers, match: "!~nta~|venti~", not_after: [delle|le <edge>]}
    - {swap: numbers, not_after: [alle|dalle|le|ore, <numbers> e], not_before: [trenta? <months>]}
    - {swap: [ventidue / ventiquattro / venticinque / ventisei], before: [<months>]}
    - {swap: [sei > sette, venti > trenta], before: [<unit>]}
    - {swap: [sei > sette, venti > trenta], after: [servono|ho|abbiamo|voglio|vorrei|sono|per|con|comprato|preso], before: ["~[ie]&!<determiner>|<linker>|<preposition>|<clitic>"]}
    - swap: [un fratello > due fratelli, una sorella > due sorelle, un figlio > due figli,
        una figlia > due figlie, una compressa > due compresse, un biglietto > due biglietti]
      after: [ho|ha|abbiamo|prendo|prende|vorrei]
      before: [<stop>]
    - {swap: [sei > sette], after: [alle|dalle]}
    - {swap: [second+o > terz+o], after: [il|la|al|alla|nel|nella|del|della], before: ["@content"], unless: ["prim[oa]"]}
    - {swap: ordinals, after: [il|la|al|alla|nel|nella|del|della], before: ["@content"], unless: ["prim[oa]|second[oa]"]}
    - {match: <digits>, to: "$1:nearby", after: [<preposition>|<determiner>|<copula>|<finite>|<participle>|<months>|anno|numero|codice|circa|solo|ben|ore|minimo|massimo|oltre|quasi|almeno&!in]}
    - {match: <digits>, to: "$1:nearby", before: [<word>], not_after: [titolo|romanzo|libro]}

  adjective_swap:
    - swap: [vecch+io > giovan+e]
      before: [uomo|donna|signore|signora|amico|soldato]
    - swap: leading
      after: [<determiner>|<indefinite>|<possessive>|<numbers>|del|della|dei|delle|nel|nella|al|alla|sul|sulla]
      before: ["@content"]
      not_before: [~ista|~tore|uomo|uomini]
    - swap: [adjectives, predicates]
      after: ["( <copula> / tu non? sei ) <degree>|già|ancora|sempre|più?"]
      before: ["@soon"]
    - swap: [facil+e / difficil+e, possibile / impossibile, utile / inutile]
      after: ["<copula> <degree>?"]
      not_after: [che|cui <word>*]
      before: [da|~are|~ere|~ire]
    - swap: adjectives
      after: ["<determiner>|<indefinite>|<possessive>|<numbers>|del|della|dei|delle|nel|nella|al|alla|sul|sulla @content molto?"]
      before: [<edge>|<copula>|che|<times>, per <numbers>|<digits>]
    - {swap: physical, after: [<thing> molto?], before: [<edge>|<copula>|<finite>|che|<times>]}
    - {swap: physical, after: ["( <thing> / <stop> ) non? <copula> <degree>?"], before: ["@soon"]}
    - {swap: [sinistr+o / destr+o], after: [<body>], unless: ["sinistr~ ... destr~", "destr~ ... sinistr~"]}
    - {swap: [buona|buoni|buone / cattiva|cattivi|cattive], before: [idea|idee|notizia|notizie|scelta|qualità|salute|condizioni|risultati|reputazione|abitudine|abitudini|impressione]}
    - {swap: [bella|belle / brutta|brutte], before: [giornata|giornate|notizia|notizie|sorpresa|esperienza|storia]}
    - {swap: [lun+go / brev+e], after: [<determiner>|<indefinite>|<possessive>], before: [viaggio|periodo|pausa|attesa|lettera|discorso|storia|silenzio|vacanza|passeggiata|visita|soggiorno|elenco]}
    - {swap: [fort+e > liev+e], before: [dolore|dolori|aumento|calo|mal|scossa|riduzione]}
    - {swap: [acut+o / croni+ci], after: [dolore|dolori|malattia|infezione|bronchite|tosse]}
    - {swap: [buon > cattivo], after: [un], before: [avvocato|medico|esempio|affare|risultato|consiglio|lavoro|segno|libro|film|padre|marito]}
    - {swap: [nuov+o / vecch+io], before: [<thing>|telefono|computer|sistema|versione|lavoro|indirizzo|modello|conto|numero|contratto|codice], after: [<determiner>|<indefinite>|<possessive>]}
    - {swap: [caldo / freddo], after: [fa|faceva|farà <degree>?]}

  time_swap:
    - {swap: times, not_after: [metà, abito|abiti|vestito|vestiti|scarpe da, buona|della], not_before: [di|del|della|dell', in cui]}
    - {swap: [sabato / domenica], not_after: [<determiner>|<indefinite>|del|della|al|alla], not_before: ["scors[oa]|prossim[oa]"]}
    - {swap: [il sabato / la domenica, al sabato / alla domenica], not_before: ["scors[oa]|prossim[oa]|successiv[oa]|di|del|della|delle"]}
    - {swap: [prima di cena / dopo cena, prima di pranzo / dopo pranzo, prima dei pasti / dopo i pasti], not_after: [o|e]}
    - {swap: [spesso / raramente], after: ["@subject <clitic>* <finite>"], unless: [<negator>|<affirmative>&!spesso, <question>]}
    - {swap: [mezzogiorno / mezzanotte], after: [a|verso|è|era]}
    # Without a sign of a plan, "oggi" may be "nowadays".
    - {swap: [oggi > domani], after: ["@plan <word>*"], unless: ["@not_a_plan"]}
    - {swap: [oggi > domani], before: ["<word>* @plan", pomeriggio|alle, è <times>], unless: ["@not_a_plan"]}
    - {swap: [oggi > ieri], after: [ho|ha|hai|abbiamo|hanno <participle> <word>*], unless: [ieri|fino]}
    - {swap: [oggi > ieri], before: [ho|ha|hai|abbiamo|hanno <participle>], unless: [ieri|fino]}
    - swap: [giorni / mesi, anni > mesi, minuti > giorni, secondi > minuti]
      after: [per|dopo|da|tra|fra|in|dura <numbers>|<digits>|pochi|alcuni|sei|venti]
    - {swap: [giorni / mesi, anni > mesi, minuti > giorni], after: [<numbers>|<digits>|pochi|alcuni], before: [fa|dopo|prima]}
    - {swap: [ore > settimane], after: [per|dopo|da|tra|fra|in|dura <numbers>|<digits>|poche|alcune], not_before: [al|e]}
    - {swap: [settimane > mesi], after: [per|dopo|da|tra|fra|in|dura <numbers>|<digits>|sei|venti], not_before: [~e]}

  negation_add:
    - {match: <clitic>* @verb, to: non $1 $2, not_before: [commentato|esclamato|aggiunto|mormorato], after: ["@subject"], not_after: [<clitic>], unless: [se !ne|lo|la]}
    - {match: parte|porta, to: non $1, after: ["@opening <determiner> @content"], before: [<times>|oggi|alle|tra]}
    - {match: <clitic>* @likely_verb, to: non $1 $2, after: ["@opening io|lui|lei|noi"], before: [<determiner>|<indefinite>]}
    - {match: <clitic>* sei, to: non $1 $2, after: ["@opening tu"]}
    - {match: si <lookalike>, to: non $1 $2, after: ["@subject"]}
    # In a short sentence with no other verb, this can only be one.
    - match: ( @likely_verb / visita|evita|invita )
      to: non $1
      after: ["@opening ( il|la|lo|l'|i|gli|le <possessive>? / <possessive> ) @content"]
      before: ["<determiner>|<indefinite>|ogni <word> <stop>"]
      not_before: [<determiner>|<indefinite> <times>|giorno|anno|notte|volta|sabato|domenica]
    - {match: <order>, to: non $1, after: ["<stop> ( per favore ,? )?"], before: [<determiner>]}

  negation_remove:
    - {match: non <clitic>* ho|ha|hai|abbiamo|hanno|è|sono|siamo ancora, to: $2 $3 già, after: ["@subject"], before: [<participle>]}
    - {match: non <clitic>* <finite> mai, to: $2 $3, after: ["@subject"], before: [<stop>]}
    - {match: non ho|ha|abbiamo|hanno|c' è? nessuna <word>, to: $2 $3 una $5, after: ["@subject"], before: [<stop>]}
    - {match: non ho|ha|abbiamo|hanno|c' è? nessun <word>, to: $2 $3 un $5, after: ["@subject"], before: [<stop>]}
    - {match: non <clitic>+ <lookalike>, to: $2 $3, after: ["@subject"], not_before: [<edge>]}
    - {match: non <order>, to: $2, after: ["<stop> ( per favore ,? )?"], before: [<determiner>]}
    - {match: non <clitic>* @likely_verb, to: $2 $3, after: ["@subject"], before: [<determiner>|<indefinite>|<possessive>]}
    - {match: non <clitic>* @verb, to: $2 $3, after: ["@subject", "@opening in|nel|nella|negli|per <word>+"], not_after: [che|cui|quale|quali <word>*], not_before: [se, <word>* occhio]}

values:
  confusions: [sessanta / settanta, sei / sette, tredici / sedici, due / dodici]
  numbers: [due / tre, quattro / cinque, sei / sette, otto / nove, nove / dieci, undici / dodici,
    quattordici / quindici, diciassette / diciotto / diciannove, venti / trenta,
    quaranta / cinquanta, sessanta / settanta, ottanta / novanta, cento > duecento, mille > duemila]
  digits: [uno / due, zero / sei]
  before_digits: ['(?:numero(?! di (?!telefono|conto|carta|ordine|cellulare|pratica))|codice|cap|pin|cifre)(?:\W+\p{L}+){0,4}?\W*', '(?:termina|finisce) (?:con|per|in)']
  not_after: ['(?:banconot[ae]|monet[ae]) da']
