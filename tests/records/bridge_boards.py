"""Samples of our own in the formats of Bridge. Both hold the same board."""

# North plays 4S doubled, loses three diamonds, ruffs the fourth in the dummy, and claims the rest.
PBN = """\
% PBN 2.1
[Event "Zoë's club night"]
[Board "2"]
[West "Wim"]
[North "Nan"]
[East "Eve"]
[South "Sam"]
[Dealer "E"]
[Vulnerable "NS"]
[Deal "W:43.98765.JT9.JT9 AKQ2.AK2.432.432 JT9.QJT.AKQ5.765 8765.43.876.AKQ8"]
[Declarer "N"]
[Contract "4SX"]
[Result "10"]
[Score "NS 790"]
[Auction "E"]
Pass Pass Pass 1S =1=
Pass 4S Pass Pass
X AP
[Note "1:Four will do"]
[Play "E"]
DA D6 D9 D2
DK D7 DT D3
DQ D8 DJ D4
D5 S5 - -
*
[OptimumResultTable "Declarer;Denomination\\2R;Result\\2R"]
N  S 10
"""

LIN = """\
pn|Sam,Wim,Nan,Eve|st||md|4S8765H43D876CAKQ8,S43H98765DJT9CJT9,SAKQ2HAK2D432C432,|ah|Board 2|sv|n|
mb|p|mb|p|mb|p|mb|1S|an|Four will do|mb|p|mb|4S|mb|p|mb|p|mb|d|mb|p|mb|p|mb|p|pg||
pc|DA|pc|D6|pc|D9|pc|D2|pc|dK|pc|d7|pc|dT|pc|d3|pc|DQ|pc|D8|pc|DJ|pc|D4|pc|D5|pc|S5|mc|10|
"""

BROADCAST = (
    "vg|Cup,Final,I,2,2,Reds,0,Blues,0|rs|4SNx=,4SNx-1|pn|a,b,c,d,e,f,g,h|\n"
    + ("qx|o2|" + LIN.partition("st||")[2].replace("mb|4S|", "mb|4S!|nt|Bold in !S|"))
    + ("qx|c2|" + LIN.partition("st||")[2].replace("mc|10|", ""))
)
