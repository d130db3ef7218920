# French. docs/flips.md explains the format.
version: 1
split: (?<=^(?:[cdjlmnst]|qu|jusqu|lorsqu|puisqu|quoiqu)['’])

joins:
  sounds: ['(?!onze|oui)[aeiouyàâéèêëîïôœû]|h(?:abi|omm|onn|eur|ier|iver|ési|ist|ôt|ôp|umi|uma|uil|orr|erb|éri)']
  forms: je|j' ne|n' de|d' que|qu' le|l' la|l' ce|c' ce|cet me|m' te|t' se|s'

inflections:
  e: "|e|s|es"
  s: "||s|s"
  x: x|se|x|ses
  f: f|ve|fs|ves
  al: al|ale|aux|ales
  er: e|es|ent|ons|ez|é
  tens: -deux|-trois|-quatre|-cinq|-six|-sept|-huit|-neuf
  pl: "|s"
  third: e|ent

# What shows that an adjective is masculine, feminine, masculine plural or feminine plural.
agreement:
  - ( un|le|ce|cet|du|au <word>? / il|c'|ce / un|le|ce|cet <word> ) ( ne|n'? <copula> pas? )? <degree>?
  - ( une|la|cette|ma|ta|sa <word>? / elle / une|la|cette|ma|ta|sa <word> ) ( ne|n'? <copula> pas? )? <degree>?
  - ils ne|n'? <copula> pas? <degree>?
  - elles ne|n'? <copula> pas? <degree>?

words:
  copula: suis es est sommes êtes sont étais était étions étiez étaient serai sera serons seront
    serait fut furent semble semblait reste devient
  have: ai as a avons avez ont avais avait avions aviez avaient aurai aura aurons auront aurait
  finite:
    - peut peuvent veut veulent doit doivent va vont vient viennent fait font sait savent prend
      part dort arrive arrivent fonctionne fonctionnent commence ouvre coûte travaille habite aime
      aiment parle mange joue jouent existe contient comprend connaît répond attend marche
    - faut tient met sort perd rend reçoit voit dit paie paye ferme dure vit sert concerne
      appartient possède compte porte montre présente tousse fume souffre saigne accepte
    - +third regard écout répar examin prépar cherch trouv achèt lav chant étudi expliqu
      utilis racont oubli appell travaill habit parl mang commenc coût rentr dîn déjeun nettoi
      arrêt augment diminu refus pleur
    - vend vendent boit boivent écrit écrivent conduit dorment partent prennent ouvrent finit pleut
    - ~[a-df-z][a-z]ait ~aient ~èrent ~[a-z][a-z]era ~[a-z][a-z]eront ~dra ~dront
  # Verbs whose "du" and "des" are articles, and so become "de" under negation.
  transitive:
    - +er achet mang command cherch trouv port apport réserv tricot prépar lou dessin fabriqu plant
      sign ajout install utilis organis propos accept
    - écris écrit lis lit construit vendons vendez vendent boivent prennent reçois reçoit
    - achète achètent bois boit buvons buvez bu veux veut voulons voulez veulent prends prend pris
      vois voit vu reçu vends vend fais fait faisons prenons prenez voudrais
  participle: ~é ~ée ~és ~ées pris vu bu eu reçu fait mis perdu vendu lu écrit fini dit été
  pronoun: je j' tu il elle on ils elles
  clitic: me m' te t' se s' le la l' les lui leur y en nous vous
  determiner: le la l' les ce cet cette ces mon ma mes ton ta tes son sa ses notre nos votre vos
    leur leurs
  indefinite: un une des du
  preposition: de d' à au aux en dans sur sous pour par avec chez vers entre depuis pendant après
    avant contre
  linker: et ou mais donc car que qu' qui dont où si quand comme lorsque lorsqu'
  negator: ne n' pas non jamais rien personne aucun aucune ni sans guère point nul nulle
  # Words that a sentence can hold only while it is affirmative, and only while it is negative.
  affirmative: déjà aussi encore toujours presque quelque quelques quelqu'un plusieurs seulement
    même plutôt bien fort tout tous toute toutes assez peu peut-être enfin donc alors aussitôt
    bientôt certainement évidemment absolument vraiment tant tellement si certes parfois souvent
    d'abord cependant pourtant soudain ainsi peine plus moins là-dessus chaque
  negative: encore même plus tout que qu' mais moindre seul seule seulement grand-chose davantage
    moins mal tant autant si aussi trop assez tarda tarde tardé tardèrent tardait besoin peine
    empêcher doute douter toujours longtemps quoi non un une assurément cependant pourtant mot
  degree: très trop si assez fort vraiment bien tout
  tens: vingt~ trente~ quarante~ cinquante~ soixante~
  months: janvier février mars avril mai juin juillet août septembre octobre novembre décembre
  judged: nouvelle nouvelles idée idées réponse résultat résultats choix décision adresse direction
    numéro code état santé qualité humeur souvenir exemple élève médecin film livre vin repas signe
    conseil affaire chose solution expérience note notes réputation
  unit: heure heures ans jours mois semaines minutes euros francs mille cents
  masculine: téléphone chien chat frère enfant billet problème travail ordinateur vélo compte
    rendez-vous stylo passeport livre jardin parking crédit prêt médecin reçu ascenseur emploi
    virement message contrat code chèque traitement
  feminine: voiture maison sœur carte question idée réponse montre chambre clé réservation place
    assurance mutuelle ordonnance allergie facture solution adresse lettre erreur
  masculine_body: bras genou pied poignet coude œil côté poumon rein
  feminine_body: jambe main cheville épaule hanche oreille
  amount: taux prix frais loyer coût montant tension température fièvre salaire risque niveau
  thing: voiture voitures vélo sac sacs valise chemise manteau veste pantalon robe jupe chapeau
    chaussure chaussures chaussettes pull serviette couverture lit chaise chaises table tables
    canapé porte mur murs sol toit chambre pièce salle maison fleur fleurs route rue chemin rivière
    livre stylo papier carte câble bouton lumière lampe tasse verre bouteille assiette boîte ballon
    chien chat cheval oiseau bateau colis pierre yeux cheveux pomme repas plat soupe eau café thé
    lait bière pain temps vent air douche bain four journée été hiver pays vêtement vêtements habits
    drapeau linge train bus réservoir
    écharpe écharpes bonnet gants ceinture bottes chemises cuisine fenêtre armoire tapis vase bougie
    gâteau jus sauce pont cahier téléphone camion

tables:
  numbers:
    - deux / trois / quatre / cinq
    - six / sept / huit
    - dix / onze / douze
    - treize / quatorze / quinze / seize
    - dix-sept / dix-huit / dix-neuf
    - vingt / trente / quarante / cinquante
    - vingt+tens / trente+tens / quarante+tens / cinquante+tens
    - soixante > cinquante
    - soixante+tens > cinquante+tens
    - soixante-dix / quatre-vingt-dix
    - quatre-vingts > soixante
    - dizaine+pl / centaine+pl
    - millions / milliards
  ordinals: [deuxième / troisième / quatrième / cinquième, sixième / septième / neuvième / dixième]
  # Adjectives that stand before their noun.
  leading: [grand+e / petit+e, long|longue|longs|longues / court+e]
  # Adjectives that follow their noun, or "être".
  adjectives: [ouvert+e / fermé+e, facile+s / difficile+s, rapide+s / lent+e, riche+s / pauvre+s,
    sale+s > propre+s, heureu+x / malheureu+x, triste+s / joyeu+x, content+e / mécontent+e,
    possible+s / impossible+s, utile+s / inutile+s, visible+s / invisible+s,
    agréable+s / désagréable+s, capable+s / incapable+s, simple+s / compliqué+e, faible+s > fort+e,
    dangereu+x > sûr+e, intéressant+e / ennuyeu+x, positi+f / négati+f, lég+al / illég+al,
    norm+al / anorm+al, privé+e / public|publique|publics|publiques, bruyant+e / silencieu+x,
    calme+s / agité+e, moderne+s > ancien|ancienne|anciens|anciennes, poli+e / impoli+e,
    honnête+s / malhonnête+s, prudent+e / imprudent+e, patient+e / impatient+e,
    courageu+x / lâche+s, intelligent+e / stupide+s, coupable+s / innocent+e,
    favorable+s / défavorable+s, suffisant+e / insuffisant+e, efficace+s / inefficace+s,
    disponible+s / indisponible+s, supérieur+e / inférieur+e, orient+al / occident+al,
    vertic+al / horizont+al, acti+f / inacti+f, valide+s / invalide+s, correct+e / incorrect+e,
    stable+s / instable+s, interne+s / externe+s, obligatoire+s / facultati+f,
    temporaire+s / permanent+e, complet|complète|complets|complètes / incomplet|incomplète|incomplets|incomplètes,
    gratuit+e / payant+e, magnifique+s / horrible+s]
  # Antonyms that hold of a <thing>, and not in a figure of speech.
  physical: [chaud+e / froid+e, plein+e / vide+s, lourd+e / léger|légère|légers|légères,
    large+s / étroit+e, mouillé+e / sec|sèche|secs|sèches, humide+s > sec|sèche|secs|sèches,
    épais|épaisse|épais|épaisses / mince+s, sombre+s > clair+e,
    noir+e / blanc|blanche|blancs|blanches, rouge+s / jaune+s, bleu+e / vert+e]
  predicates: [vrai+e / faux|fausse|faux|fausses, laid+e > beau|belle|beaux|belles,
    belle|belles > laide|laides, occupé+e / libre+s,
    présent+e / absent+e, malade+s > guéri+e, fatigué+e > reposé+e, fort+e > faible+s,
    gentil|gentille|gentils|gentilles / méchant+e, interdit+e / autorisé+e, vivant+e > mort+e,
    tôt / tard, bloqué+e / débloqué+e, accepté+e / refusé+e, payé+e / impayé+e,
    satisfait+e / insatisfait+e, marié+e > célibataire+s]
  times:
    - lundi+pl / mardi+pl / mercredi+pl / jeudi+pl / vendredi+pl
    - samedi+pl / dimanche+pl
    - janvier / février / mars / avril / mai / juin / juillet
    - août / septembre / octobre / novembre / décembre
    - matin+pl / soir+pl
    - matinée+pl / soirée+pl
    - cet après-midi > ce matin
    - hier / avant-hier
    - demain / après-demain
    - le lendemain > le jour même
    - l'été / l'hiver
    - en été / en hiver
    - cet été / cet hiver
    - au printemps / en automne
    - la semaine prochaine / le mois prochain / l'année prochaine
    - la semaine dernière / le mois dernier / l'année dernière
    - chaque jour / chaque semaine
    - chaque mois / chaque année
    - tous les jours / toutes les semaines
    - tous les mois / tous les ans
    - cette semaine / cette année
    - cette nuit > ce matin
    - dans la nuit / dans l'après-midi
    - pendant la nuit / pendant la journée

patterns:
  content: <word>&!<determiner>|<indefinite>|<preposition>|<linker>|<negator>|<affirmative>|<pronoun>|<clitic>|<copula>|<have>
  opening:
    - <stop> «|—|-|–? ( et|mais|aujourd'hui|hier|demain|maintenant|initialement|actuellement|malheureusement ,? )?
    - <stop> ce|le|en <times>|<digits> ,?
    - <stop> bonjour|bonsoir|oui|allô|docteur|pardon ,
  noun_subject:
    - "@opening <determiner> @content @content? ( de|d'|du|des <determiner>? @content )?"
    - "@opening @content <capital>*"
  pronoun_subject: "@opening <pronoun>|c'|ça|cela"
  subject: ["@pronoun_subject", "@opening nous|vous", "@noun_subject"]
  article: [<indefinite>, de la|l']
  asks: "!<stop>* <question>"
  list: "<word>+ ,|: <word>+ ,|et <word>"
  another_adjective: "@content <adjectives>|<physical>|~ique|~iques|~al|~ale|~aux|~ême|~eux|~euse|~if|~ive"
  # More than one statement, of which the others may contradict this one's opposite.
  complex:
    - <word>&!m|mme|dr <stop> <edge>* <word>
    - <word> ;|:|—|–|-|mais|car|parce|quoique <word> <word>
    - <word>{3} , <word> <word>
    - ", <word>+ , <word>"
    - ( <word> <edge>* ){15}
  both_sides: [gauche ... droit~, droit~ ... gauche]
  order: <stop> ( s' il vous plaît ,? )?
  imperative: ~ez&!chez|assez|nez|veuillez|allez|tenez|voyez|écoutez|venez|croyez|attendez|avez|pouvez|savez|voulez|songez|pensez|jugez|regardez|figurez|imaginez
  vowel: "[aeiouyéèêâîôh]~"

idioms:
  - ( en <word> de toutes les couleurs / en <word> ras le bol / en <word> marre|assez )
  - bon|bonne|bons|bonnes jour|soir|nuit|journée|soirée|chance|heure|marché|sens|dieu|appétit|voyage|courage|année|gré|nombre|bout|partie|vieux|vieille|gens|homme|femme|train|compte|sœur|moment|fois|à|pour|que
  - grand|grande|grands|grandes jour|air|peine|matin|nombre|partie|cœur|dieu|homme|hommes|train|ouvert|ouverte|ouverts|pas|personnes|route|large|étonnement|soin|dam|mal|besoin|temps|hâte|cas|tort
  - petit|petite|petits|petites déjeuner|ami|amie|jour|matin|à|peu|pois|doigt|feu|fille|filles|garçon|enfant|enfants
  - jeune|jeunes homme|fille|filles|gens
  - ( le|au long / tout court / à la longue / mon|ma vieux|vieille|petit|petite|bon|bonne|jeune|grand / gros mot|mots|temps )
  - ( nuit|carte|arme|vin|fer|pain|bonnet blanche|blanc / marché|trou|humour|idées|bête|café noir|noire|noires )
  - ( feu|vin|poisson|tapis|fil|thé|haricots rouge|vert|verts / peur|cordon bleue|bleu / sang|guerre froid|froide )
  - <adjectives>|<times>|<leading> et|ou|ni|au|à <adjectives>|<times>|<leading>
  - ( la|sa|ma bonne !nouvelle|réponse|adresse|direction / au grand / se refuse pas / me|te|vous|nous regarde pas / hors de / ou non )
  - ( pas la mer à boire / pas un mot|sou|chat|clou / pas froid aux yeux / pas sa langue / pas dans son|mon assiette / pas le moine|printemps|bonheur / pas long feu / pas l' œil / pas la peine )
  - ( s'|vous|t'|m'|nous en faire|fais|fait|faisait|faisaient / trop bon marché / mal <copula> fait / en <word> le cœur net / petit|petite|grand|grande père|mère / c' est vrai , )
  - ( lequel|laquelle|un|une des deux / à vrai dire / pousser à bout / paroles|mots connues|connus )
  - ( tous|toutes les? deux|trois|quatre / les|ces|ses|mes|tes|nos|vos|leurs|des|aux deux / 100 % / nous|vous|eux|à|en deux / à quatre pattes / deux mots|pas / quatre coins|vents|épingles|murs|saisons|membres|fers|vérités / deux yeux|mains|bras|jambes|pieds|oreilles|joues|genoux|côtés|bouts )
  - ( midi à quatorze / un beau matin / de bon|grand matin / du jour au lendemain / du matin au soir )
  - ( c' est-à-dire / n' importe|empêche / s' il <word> plaît / il est vrai / je vous|t' en? prie|remercie )

guards:
  number_swap:
    not_after: ["<numbers>|<digits>|un|une à|ou|et|-|sur|,", <numbers>|cent|cents|mille, entre, <capital>]
    not_before: ["à|ou|et|-|sur|, <numbers>|<digits>|un|une", <numbers>, "@list"]
    # Numbers that the sentence compares hold only together.
    unless: [coïncidence|autant|double|moitié, "<numbers> <unit> , ... , ... <numbers> <unit>"]
  adjective_swap:
    not_before: [<capital>]
    not_after: [résolu|décidé|promis|essayé|faut|tâché de|d'? rester|être|demeurer]
    unless: ["@complex"]
  time_swap:
    unless: [aube|aurore|crépuscule|soleil|lune, midi|minuit ... déjeuner|dîner|souper, 29|30|31|trente|vingt-neuf|un <months>]
  negation_add:
    not_after: ["<negator> !<stop>*"]
    not_before:
      - "@asks"
      - "!<stop>* <negator>|mais"
      - <word>? <affirmative>|~ment|<edge>&!.|plus|tous|toutes
      - <word>? tous|toutes !les
      - <word>? plus !<predicates>|<adjectives>
      - <word>* jusqu'|sorte|espèce|seulement
      - droit|beau|grand
      - <word>* bon|juste droit|titre
      - <word>* , <word>&!monsieur|madame|docteur|merci|<capital>
      - <word>* quelque|quelques|quelqu'un|plusieurs|déjà|presque|et|que|qu'|qui|peu
      - <word>* ,|;|:|! <word> <word> <word>
      - <word>* comme
      - <word>* de|d' <leading>&~s
      - <word>* à perte|merveille|souhait|loisir
      - <word>+ trop
      - là <word>
    unless: ["@complex", <stop> il y a|avait <word>? <unit>|longtemps|siècles|années]
  negation_remove:
    not_after: ["<negator>|si|s'|pourquoi|même|qui|dont|où|que|qu' !<stop>*"]
    not_before: ["@asks", "!<stop>* <negator>|mais", <word>* <negative>, <word>* ~-on|~-il|~-ce, "<word>* ,|;|: <word> <word> <word>", à ~er|~re|~ir, <word>* et|car|parce|faute, <word>? en faire]
    unless: ["@complex"]

rules:
  number_swap:
    # A day of the month and an hour of the clock have their limits.
    - {swap: [vingt / vingt-deux / vingt-trois], before: [heures|<months>]}
    - {swap: [vingt-quatre / vingt-cinq / vingt-six / vingt-sept / vingt-huit, trente > vingt], before: [<months>]}
    - {swap: numbers, match: "!<tens>", before: [<word>]}
    - {swap: numbers, before: [<word>&!<months>|fois], not_before: [et un|une <months>|heures], unless: [à|est|vers|était <tens> heures]}
    - {swap: numbers, after: [numéro|pour|chambre|page|sommes|serons], before: [<edge>]}
    - swap: [un frère > deux frères, une sœur > deux sœurs, un enfant > deux enfants, un fils > deux fils,
        un comprimé > deux comprimés, un billet > deux billets]
      after: [<have>|<transitive>]
      before: [<stop>]
    - {swap: [neuf > huit], before: [<unit>], not_after: [<word>&!<preposition>|<have>|<copula>]}
    - {swap: ordinals, after: [<determiner>|au|du|un|une], before: ["@content"], unless: [premier|première]}
    - {match: <digits>, to: "$1:nearby"}

  adjective_swap:
    - {swap: [gauche / droit], after: [<masculine_body>], unless: ["@both_sides"]}
    - {swap: [gauche / droite], after: [<feminine_body>], unless: ["@both_sides"]}
    - {swap: [élevé+e > bas|basse|bas|basses, bas|basse|-|basses > élevé+e], after: ["<amount> ( ne|n'? <copula> pas? )? <degree>|plus?"], before: [<edge>]}
    - {swap: [gros|grosse|gros|grosses > petit+e], after: [<determiner>|un|une], before: [<thing>|somme|problème|erreur]}
    - {swap: [cher / chère / chers / chères > bon marché], after: ["<copula> très?"], before: [<edge>]}
    - {swap: [légère / forte], after: ["douleur|fièvre|toux ( <copula> <degree>? )?"], before: [<edge>]}
    - {swap: [légère / forte], before: [douleur|fièvre|toux|hausse|baisse]}
    - {swap: [propre+s > sale+s], after: ["<thing>|c' ne|n'? <copula> pas? <degree>?"], before: [<edge>]}
    - {swap: [vieil > jeune], before: [homme]}
    - {swap: [nouveau|nouvelle|nouveaux|nouvelles > ancien|ancienne|anciens|anciennes], after: [<determiner>|un|une], before: [compte|carte|adresse|numéro|code|contrat|traitement|médecin]}
    - swap: [vieux|vieille|vieux|vieilles / nouveau|nouvelle|nouveaux|nouvelles]
      after: [<determiner>|un|une|de|des]
      before: [<thing>|<masculine>|<feminine>|château|pont|bâtiment|navire|version]
    - swap: leading
      after: [<determiner>|un|une|des|de|du|au|aux|<numbers>&!l' très?]
      before: ["@content"]
      not_before: ["@vowel", <finite>, "@another_adjective"]
    - swap: [grand+e / petit+e]
      after: [<determiner>|un|une|des|de|du|au|aux|<numbers>&!l' très?]
      before: ["@content"]
      not_before: [<finite>, "@another_adjective"]
    - swap: [bon|bonne|bons|bonnes / mauvais|mauvaise|mauvais|mauvaises]
      after: [<determiner>|un|une|des|de|du|en très?]
      before: [<judged>]
    - {swap: [bonne / mauvaise, bons > mauvais, bonnes / mauvaises], after: ["<copula> <degree>?"], before: [<stop>]}
    - swap: [vieux|vieille|vieux|vieilles / jeune+s]
      before: [femme|femmes|dame|marin|marins|soldat|soldats|médecin|professeur|couple]
    - {swap: [vieux|vieille|vieux|vieilles / jeune+s], after: ["<pronoun> n'? <copula> pas? <degree>?"], before: [<edge>]}
    - swap: [adjectives, predicates, leading]
      after: ["( <copula> pas? / <have> pas? été ) <degree>|déjà|encore|toujours|plus?"]
      before: [<edge>|aujourd'hui|<times>|ici, le|ce <times>, cet été|hiver]
    - swap: [facile+s / difficile+s, possible / impossible, utile / inutile]
      after: ["<copula> pas? <degree>?"]
      before: [à|de|d']
    - swap: adjectives
      match: "!possible|possibles|public|privé|capable|intérieur|extérieur|plein|pleine|ouvert|ouverte"
      after: ["<determiner>|<indefinite>|<numbers>|au|aux|de @content très?"]
      before: [<edge>|<copula>|dans|sur|pour|avec|qui|hier|<times>]
    - {swap: physical, after: [<thing> très?], before: [<edge>|<copula>|<finite>|dans|sur|pour|avec|qui|hier|<times>]}
    - {swap: physical, after: ["<thing>|c'|ce ne|n'? <copula> pas? <degree>?"], before: [<edge>|aujourd'hui, le|ce <times>]}
    - {swap: [chaud / froid, beau / mauvais], after: [fait|faisait|fera pas? <degree>?, temps <copula> pas? <degree>?], before: [<edge>|aujourd'hui|ici|dehors|<times>]}

  time_swap:
    - {swap: times, not_before: [de|du|d'|même|où|que|qu'], not_after: [<times> et, depuis ce]}
    - {swap: [midi / minuit], after: [à|vers|avant|après|est|était]}
    - {swap: [aujourd'hui > demain], unless: [<have>|<participle>|~ait|~ais|demain|hier|autrefois|encore], not_after: [d']}
    - {swap: [aujourd'hui > hier], after: [ai|a|as|avons|avez|ont <participle> <word>*], unless: [hier]}
    - swap: [minutes / heures, secondes > minutes]
      after: [pendant|dans|depuis|en|dure|duré|a|après <numbers>|<digits>|quelques, quelques]
      not_before: [et|du|de]
    - {swap: [semaines > mois], after: [pendant|dans|depuis|en|dure|duré|a <numbers>|<digits>|quelques], not_before: [~es]}
    - swap: [jours / mois, ans > mois]
      after: [pendant|dans|depuis|en|dure|duré <numbers>|<digits>|quelques, y a <numbers>|<digits>]
    - {swap: [jours / mois], after: [<numbers>|quelques], before: [après|avant|plus]}
    - {swap: [avant / après], before: [le|les repas|déjeuner|dîner|rendez-vous, l' opération], not_after: [ou|et]}
    - {swap: [souvent / rarement], after: ["@subject <clitic>* <word>"], unless: [<negator>|<affirmative>&!souvent, <question>]}

  negation_add:
    - {match: "@imperative", to: ne $1 pas, after: ["@order"], before: [<determiner>|<numbers>]}
    - match: <clitic>* <copula>
      to: ne $1 $2 pas
      after: ["@subject"]
      not_before: [<participle> @article, là|ce|moi|lui|elle|toi <word>]
    - match: <clitic>? <have> <transitive>|eu? @article @content
      to: ne $1 $2 pas $3 de $5
      after: ["@subject"]
      not_before: [<participle>|de|d'|où]
    - match: <transitive>&!<participle> @article @content
      to: ne $1 pas de $3
      after: ["@pronoun_subject", "@opening nous|vous", "@opening <determiner> @content"]
      not_after: [<leading>|vieux|vieille|jeune|bon|bonne|beau|belle]
      not_before: [de|d', <word>* <copula>|<have>]
    - match: <clitic>* <word>&!<clitic>|<negator>|<linker>|<preposition>|<affirmative>|~-~|préf~|jure|assure|prie|avoue
      to: ne $1 $2 pas
      after: ["@pronoun_subject"]
      not_after: [ça]
      not_before: ["<word>* @article", de|d' <leading>, <edge>&!<stop>]
    - {match: <clitic>* <finite>, to: ne $1 $2 pas, after: ["@opening ça"], not_before: ["<word>* @article"]}
    - {match: veux|veut|voulons|peux|peut|pouvons|souhaite|vais|va, to: ne $1 pas, after: ["@subject"], before: [~er|~ir|~re]}
    - match: <clitic>* ~ons|~ez|~êtes|faites|dites
      to: ne $1 $2 pas
      after: ["@opening nous|vous"]
      not_before: ["<word>? <word>? @article"]
    - match: <clitic>* <finite>|<have>
      to: ne $1 $2 pas
      after: ["@noun_subject"]
      not_before: ["<word>? <word>? @article", de|d' <leading>, <copula>&!<participle>]
    # In a short sentence with no other verb, this can only be one.
    - match: <clitic>* ~e|~ent&!<determiner>|<preposition>|<linker>|<affirmative>|<clitic>|<adjectives>|<physical>|<times>|<numbers>|<capital>|~ment|~ique|~aire|~ée|~-~|une|contre|prochaine|dernière|suivante
      to: ne $1 $2 pas
      after: ["@opening <determiner> @content"]
      before: ["( <determiner> / tous|toutes les ) @content <stop>"]
      not_after: [<leading>|vieux|vieille|jeune|bon|bonne]
      not_before: [<determiner> <times>|nuit|jour|été|hiver]

  negation_remove:
    - {swap: [ce n'est pas > c'est, ce n'était pas > c'était], not_before: [de|d']}
    - {match: ne|n' <clitic>* <have>|<copula> pas encore, to: $2 $3 déjà, after: ["@subject"], before: [<participle>|<predicates>], not_before: [<word> de|d']}
    - {match: ne|n' <clitic>* <finite>|~e jamais, to: $2 $3, after: ["@subject"], before: [<stop>]}
    - {match: "ne|n' @imperative pas", to: $2, after: ["@order"], before: [<determiner>]}
    - {match: ne|n' <clitic>* <word> pas changer|parler|venir|sortir|partir, to: $2 $3 $5, after: ["@subject"], before: [de|d']}
    - {match: ne|n' <clitic>* <word> pas de|d' <masculine>, to: $2 $3 un $6}
    - {match: ne|n' <clitic>* <word> pas de|d' <feminine>, to: $2 $3 une $6}
    - {match: ne|n' <clitic>* <have>|<transitive> pas de|d' enfants|amis|questions|nouvelles|problèmes|animaux|médicaments|allergies|frais|douleurs|dettes, to: $2 $3 des $6}
    - {match: ne|n' <clitic>* <word> pas de|d' argent|eau|viande|chance|monnaie|fièvre, to: $2 $3 de la $6}
    - {match: ne|n' <clitic>* <word> pas de temps|café|pain|lait|sucre|vin|thé, to: $2 $3 du $6}
    - match: ne|n' <clitic>* <word>&!~-~|~ant pas
      to: $2 $3
      after: [<pronoun>|nous|vous|cela|ça|qui, "@noun_subject"]
      not_before: [<word>? <word>? de|d', <edge>&!<stop>]
      unless: [<have> pas <edge>]

values:
  confusions: [six / dix, deux / douze, treize / seize, trois / treize]
  numbers: [deux / trois, quatre / cinq, cinq / sept, six / sept, huit / neuf, onze / douze,
    quatorze / quinze, vingt / trente, trente / quarante, quarante / cinquante,
    cinquante / soixante, cent > deux cents, mille > deux mille]
  digits: [un / cinq, zéro / trois]
  before_digits: ['(?:numéro|code|référence|chiffres|identifiant)(?:\W+\p{L}+){0,4}?\W*', '(?:termine|finit|terminant) par']
  not_after: ['(?:billet|pièce|coupure)s? de']
