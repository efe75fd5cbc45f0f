"""Words that tell what a cell holds. All are in lower case, without accents."""


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _codes(text: str) -> dict[str, str]:
    """From "ITA italia italy, GER ..." to each spelling's code, the code itself included."""
    entries = [entry.split() for entry in text.split(",")]
    return {name.lower(): entry[0] for entry in entries for name in entry}


PARTICLES = _set("""
    abu al ben bin da dal dall dalla dalle das de degli dei del dell della delle dello den der di
    do dos du el la le li lo mac mc san santa st ten ter van von zu
""")

# Particles that are whole names too: Li Wei Ming, Le Quang Liem, Ben Smith.
ALSO_NAMES = _set("al ben bin das do du le li lo mac san santa van")

# Enough to tell "Mario Rossi" from "Rossi Mario" over a whole column.
GIVEN_NAMES = _set("""
    adam adriano agnese ahmed alan alberto aldo alessandra alessandro alessia alessio alex
    alexander alexey alfredo ali alice amelia amy ana andrea andreas andrew andrey angela angelo
    ann anna anne anthony antonella antonino antonio arianna arturo aurora barbara beatrice
    benjamin bob brian bruno camilla carla carlo carlos carmelo carmine carol caterina cesare
    charles charlotte chiara chloe chris christian christopher ciro claire claudia claudio corrado
    cosimo cristian cristiano cristina daniel daniela daniele danilo dario david davide diego
    dmitry domenico edoardo edward elena eleonora elia elisa elisabetta elizabeth emanuele emilio
    emily emma enrico enzo eric ernesto ettore eugenio eva fabio fabrizio fausto federica federico
    filippo flavio francesca francesco franco frank gabriele gaetano gaia george giacomo giada gian
    giancarlo gianfranco gianluca gianni ginevra giorgia giorgio giovanna giovanni giulia giuliano
    giulio giuseppe grace graham greta guido hannah hans harry helen henry ian igor ilaria irene
    isabella ivan jack jacopo james jan jane jean jennifer jessica joe john jonathan jorge jose
    joseph juan julia kate kevin klaus laura leonardo linda lisa lorenzo luca lucia luciano lucy
    luigi luis luisa luke manuel marcello marco margherita maria mario mark marta martina mary
    massimiliano massimo matilde matteo matthew mattia maurizio mauro michael michela michele mirko
    mohamed monica nicholas niccolo nicola nicolo oliver olga olivia paola paolo pasquale patrick
    paul pedro peter philip pier piero pierre pietro rachel raffaele renato riccardo richard rita
    robert roberta roberto rocco rosa rosario salvatore sam samuel samuele sandro sara sarah
    sebastiano sergey sergio silvia silvio simon simona simone sofia sophie stefan stefania stefano
    stephen steve susan teresa thomas tim tom tommaso ugo umberto valentina valeria valerio
    vincenzo viola vito vittoria vittorio vladimir walter william
""")

# Any three letters pass for a federation; these are the names, and ISO codes, that become one.
FEDERATIONS = _codes("""
    ALB albania, ALG algeria, ARG argentina, ARM armenia, AUS australia, AUT austria at,
    AZE azerbaijan azerbaigian, BAN bangladesh, BEL belgium belgio, BIH bosnia,
    BLR belarus bielorussia, BRA brazil brasile, BUL bulgaria bgr, CAN canada, CHI chile cile,
    CHN china cina, COL colombia, CRO croatia croazia hrv, CUB cuba,
    CZE czechia czechrepublic cechia repubblicaceca, DEN denmark danimarca dnk, EGY egypt egitto,
    ENG england inghilterra, ESP spain spagna, EST estonia, FIN finland finlandia,
    FRA france francia, GEO georgia, GER germany germania deu, GRE greece grecia grc,
    HUN hungary ungheria, INA indonesia, IND india, IRI iran, IRL ireland irlanda,
    ISL iceland islanda, ISR israel israele, ITA italy italia italiana italiano italian it,
    JPN japan giappone, KAZ kazakhstan kazakistan, KOS kosovo, LAT latvia lettonia,
    LTU lithuania lituania, LUX luxembourg lussemburgo, MAR morocco marocco, MDA moldova moldavia,
    MEX mexico messico, MKD northmacedonia macedonia, MLT malta, MNC monaco, MNE montenegro,
    NED netherlands olanda paesibassi nld, NOR norway norvegia, NZL newzealand nuovazelanda,
    PAK pakistan, PER peru, PHI philippines filippine, POL poland polonia,
    POR portugal portogallo prt, ROU romania, RSA southafrica sudafrica, RUS russia,
    SCO scotland scozia, SLO slovenia svn, SMR sanmarino, SRB serbia, SRI srilanka,
    SUI switzerland svizzera che, SVK slovakia slovacchia, SWE sweden svezia, TUN tunisia,
    TUR turkey turkiye turchia, UKR ukraine ucraina, USA unitedstates statiuniti, UZB uzbekistan,
    VEN venezuela, VIE vietnam, WLS wales galles, GER de, ESP es, FRA fr, NED nl, SUI ch, USA us
""")

CATEGORIES = _codes("""
    NC nonclassificato nonclassificata esordiente, 3N 3 3an 3naz 3nazionale 3anazionale terza
    terzanazionale iiin, 2N 2 2an 2naz 2nazionale 2anazionale seconda secondanazionale iin,
    1N 1 1an 1naz 1nazionale 1anazionale prima primanazionale in, M maestro mn,
    CM candidatomaestro candidatemaster, 3N 3anaz 3a, 2N 2anaz 2a, 1N 1anaz 1a
""")

SEXES = _codes("""
    m male man men boy maschio maschile uomo u,
    w f female woman women girl femmina femminile donna d
""")

NO = _set("no false falso")

# What people type for "none". `se` is "senza Elo".
NOTHING = _set(
    "0 00 se senza senzaelo nc nd na nr no non nessuno nessuna none null nan unr unrated ur"
)
