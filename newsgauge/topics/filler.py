"""English words that say how something is posted or told, not what it is about."""

_CONTRACTIONS = """
    ain aren couldn didn doesn don hadn hasn haven isn ll shouldn ve wasn weren won wouldn
    cant didnt doesnt dont im isnt ive thats whats wont
"""
_CHAT = """
    advice amp anybody appreciated ask asking btw crosspost curious etc folks fyi gonna guys hello
    help hey hi idk imo info interested lmao lol looking oc ok okay omg plz ppl psa question
    questions recommend recommendation recommendations repost retweet suggestions thank thanks
    thread tips wanna wondering wtf yall yeah yes
"""
_EXCLAMATIONS = """
    ah ahh argh aw aww damn eh gosh ha haha hahaha hm hmm hmmm huh meh nah nope oh ooh oops ugh uh
    um umm whoa woah wow yay yep yikes yup
"""
_TIMES = """
    ago day days month months night time times today tomorrow tonight week weekend weeks year years
    yesterday monday tuesday wednesday thursday friday saturday sunday january february march april
    june july august september october november december jan feb apr aug sept oct nov dec pm
"""
_VAGUE = """
    according actually bad best better big came come comes coming find finding found gets getting
    goes going gone good got great just know knows let like likely little long look looks lot makes
    making maybe near need needed needs new nice people place places pretty right said saw saying
    says seen sure taken takes taking tell thing things think told took tried try trying use want
    wanted wants way ways went
"""

FILLER = frozenset(f"{_CONTRACTIONS} {_CHAT} {_EXCLAMATIONS} {_TIMES} {_VAGUE}".split())
