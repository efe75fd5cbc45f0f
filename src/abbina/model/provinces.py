"""Italy's provinces, which people write by their code or by their name."""

_SPELLINGS = """
    AG agrigento, AL alessandria, AN ancona, AO aosta, AP ascolipiceno, AQ laquila, AR arezzo,
    AT asti, AV avellino, BA bari, BG bergamo, BI biella, BL belluno, BN benevento, BO bologna,
    BR brindisi, BS brescia, BT barlettaandriatrani, BZ bolzano, CA cagliari, CB campobasso,
    CE caserta, CH chieti, CI, CL caltanissetta, CN cuneo, CO como, CR cremona, CS cosenza,
    CT catania, CZ catanzaro, EN enna, FC forlicesena forli, FE ferrara, FG foggia, FI firenze,
    FM fermo, FR frosinone, GE genova, GO gorizia, GR grosseto, IM imperia, IS isernia, KR crotone,
    LC lecco, LE lecce, LI livorno, LO lodi, LT latina, LU lucca, MB monza monzaebrianza,
    MC macerata, ME messina, MI milano, MN mantova, MO modena, MS massacarrara, MT matera,
    NA napoli, NO novara, NU nuoro, OG, OR oristano, OT, PA palermo, PC piacenza, PD padova,
    PE pescara, PG perugia, PI pisa, PN pordenone, PO prato, PR parma, PT pistoia,
    PU pesaro pesaroeurbino, PV pavia, PZ potenza, RA ravenna, RC reggiocalabria, RE reggioemilia,
    RG ragusa, RI rieti, RM roma, RN rimini, RO rovigo, SA salerno, SI siena, SO sondrio,
    SP laspezia, SR siracusa, SS sassari, SU sudsardegna, SV savona, TA taranto, TE teramo,
    TN trento, TO torino, TP trapani, TR terni, TS trieste, TV treviso, UD udine, VA varese,
    VB verbania, VC vercelli, VE venezia, VI vicenza, VR verona, VS, VT viterbo, VV vibovalentia
"""

# From each spelling, as `names.key` gives it, to the code.
PROVINCES = {
    name.lower(): entry[0] for entry in map(str.split, _SPELLINGS.split(",")) for name in entry
}
