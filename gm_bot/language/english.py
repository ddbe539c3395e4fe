"""Everyday English as far as any game needs it. A game declares its own verbs and nouns."""


def words(text: str) -> frozenset[str]:
    """An underscore joins the words of an idiom."""
    return frozenset(word.replace("_", " ") for word in text.split())


# Each spelling on the right is read as what stands on the left, and those beside "" are passed over.
_SPELLINGS = {
    "": "simply obviously actually also as_well right_now for_now kindly as_possible as_i_can as_i_can_afford "
    "from_me by_me to_do",
    "please": "pls plz",
    "thanks": "thank_you thx ty cheers ta thanks_a_lot thanks_anyway",
    "i am": "im",
    "i have": "ive",
    "i will": "ill imma",
    "i would": "id",
    "i would like": "i_should_like",
    "let us": "lets let's",
    "let me": "lemme",
    "give me": "gimme put_me_down_for",
    "going to": "gonna",
    "want to": "wanna",
    "have to": "gotta",
    "can not": "cant can't cannot",
    "will not": "wont won't",
    "do not": "dont",
    "did not": "didnt",
    "is not": "isnt aint ain't",
    "that is": "thats",
    "what is": "whats",
    "who is": "whos",
    "where is": "wheres",
    "you": "u ya",
    "your": "ur",
    "and": "& + and_then after_that followed_by",
    "at": "@",
    "with": "w/",
    "for": "in_exchange_for in_return_for",
    "all": "everything everyone_else every max maximum the_all all_in it_all all_of all_else the_lot the_rest "
    "rest_of as_many as_much as_far the_most",
    "min": "minimum lowest the_min min_possible the_least",
    "all on": "rest_on everyone_on",
    "bid": "put_in_a_bid_of",
    "nobody": "no_one noone no-one",
    "2": "a_couple a_couple_of a_pair_of twice",
    "that": "this_one that_one",
    "to": "over_to",
    "your turn": "over_to_you your_go your_move",
    "my turn": "my_go",
    "the offer": "your_offer",
    "make it": "my_price_is not_for_less_than no_less_than",
    "ouch": "oh_no oh_yes oh_yeah well_done so_done",
    "want": "really_want",
    "go-after": "go_after",
    "except": "anything_but anywhere_but anyone_but anybody_but all_but other_than apart_from avoid",
    "1": "a_single",
    "him": "her his he she them the_enemy enemy the_opponent my_opponent opponent the_computer the_bot the_cpu",
    "hold-on": "hold_on hang_on one_sec a_sec one_second a_second one_moment a_moment one_minute a_minute hold_up",
    "offer": "put_in_an_offer_of make_an_offer_of",
    "maybe": "i_guess i_suppose i_reckon i_think perhaps probably",
    "i shall": "i_think_i_will i_guess_i_will",
    "alright": "all_right",
    "later-on": "next_round next_turn next_time last_round last_turn last_time",
    "close-the-deal": "you_have_a_deal you_have_got_a_deal you_got_a_deal we_have_a_deal it_is_a_deal it_is_yours "
    "its_a_deal its_yours "
    "final_offer or_no_deal you_can_have_it what_do_you_say take_it_or_leave_it",
}
SPELLINGS = {tuple(each.split()): sense.split() for sense, text in _SPELLINGS.items() for each in words(text)}
CONTRACTIONS = {"'ll": "will", "'d": "would", "'m": "am", "'re": "are", "'ve": "have", "n't": "not"}

BREAKS = words(", and then but so because since plus")
COURTESIES = words("please thanks gm ok okay k kk alright well oh ah hmm hm um uh er hey now just fine definitely")
PREPOSITIONS = words("at for of on onto in into to with by")
PADDING = words(
    "a an the another some more it this that these those my me our us please thanks now just too again instead "
    "there here new turn round time square squares space spaces tile tiles step steps only exactly dollars bucks "
    "pounds quid coins extra additional further"
)
GLUE = PREPOSITIONS | PADDING
NOTHING = words("no none nothing nobody zero 0")
# Another sense that a word has where a game's choices use it.
ALSO = {"up": "north", "down": "south", "right": "east", "left": "west", "forwards": "forward", "ahead": "forward"}
ALSO |= {"straight": "forward", "backward": "back", "backwards": "back", "towards": "toward", "myself": "me"}
DIRECTIONS = words("north south east west")
ORDINALS = {"first": 0, "1st": 0, "former": 0, "second": 1, "2nd": 1, "latter": 1, "third": 2, "3rd": 2}

ASKING = words("what why how who whose where when which")
AUXILIARIES = words("is are was were am do does did can could will would should shall may might must has have had")
NEGATIONS = words("not never neither nor without stop except") | NOTHING
# With any of these in it, a line is not about what to do here and now.
CONDITIONS = words(
    "if unless when whenever until once after before provided providing assuming suppose supposing depending depends "
    "whether or otherwise either later-on tomorrow soon eventually yet kidding joking jk hold-on"
)
# A clause with any of these states something, or places it otherwise than the words alone would.
STATING = (AUXILIARIES - {"do"}) | ASKING | NEGATIONS | words(
    "i we you they your their someone somebody anyone anybody be been got already always usually still ever ago said "
    "says say think thought know hope wish love hate like need needs want wants than from away off near beside next "
    "behind past around between above below under less fewer half each nice good bad great sorry"
)  # fmt: skip

YES = words(
    "yes y yeah yea yep yup aye sure absolutely definitely certainly confirm of_course go_ahead go_for_it do_it "
    "sure_thing take_it"
)
# These answer a question that the bot has just put, but people also say them only to show that they are listening.
OKAY = words(
    "ok okay k kk alright fine go go_on do_that do_so send_it take_that why_not correct that_is_right sounds_good "
    "looks_good sounds_fine very_well agreed that_works works happy_with_that works_for_me go_for_that that_is"
)
NO = words(
    "no n nope nah nay no_way not_a_chance no_chance not_interested never_mind nevermind forget_it not_now not_that "
    "rather_not not_for_me not_this not_this_time not_today leave_it leave_that absolutely_not certainly_not do_not "
    "never i_am_good not_good_enough no_good not_worth_it too_low not_selling not_at_that_price"
)

# A game's move is also called by the other verbs of any group that holds its word.
ACCEPTING = words("accept accepted agree deal sold close-the-deal take_deal take_offer take_trade approve")
REJECTING = words("reject rejected decline refuse no_deal turn_down pass")
ENDING = words(
    "done pass skip end finish finished all_done that_is_all that_will_be_all nothing_else nothing_more sit_out "
    "do_nothing that_is_it that_is_me that_will_do that_is_enough enough all_set ready next next_player your_turn "
    "no_more move_on close_round wrap_up nothing stay save wait hold turn_over that_is_my_turn "
    "that_is_all_i_can_do all_finished let_it_go"
)
ATTACKING = words("attack fire target kill destroy hit shoot strike blast")
VERB_GROUPS = (
    ACCEPTING,
    REJECTING,
    ENDING,
    ATTACKING - {"target"} | words("unload launch smash bomb take_shot"),
    words("buy purchase acquire grab order add pick_up snag nab"),
    words("build make construct create produce lay erect place put_down put_up set_up"),
    words("place build start set_up locate position put_down"),
    words("move bring go walk step run head advance travel march"),
    words("pick choose select"),
    words("roll throw toss spin"),
    words("play add apply lay put_down drop throw"),
    words("draw pick_up"),
    words("cancel withdraw retract take_back call_off"),
    words("withdraw cancel retract take_back call_off"),
    words("bid offer wager bet pay put_up stake"),
)
# These stand for whichever move their object belongs to, as in "take two factories" or "go with e4".
LIGHT_VERBS = words(
    "take get go do put make use try give send set stick spend throw pick choose select have want go_with go_for "
    "go_ahead opt_for assign drop chuck place activate turn_on"
)
# The moves that cost most if they were not meant, and the few other verbs that can mean nothing else.
GRAVE_MOVES = words("done pass end draw accept yes reject no ready") | ATTACKING
PLAIN_VERBS = words(
    "deal sold no_deal take_deal take_offer take_trade decline refuse turn_down finish finished end skip all_done "
    "that_is_all that_will_be_all nothing_else nothing_more sit_out do_nothing purchase acquire invest toss"
)
EVERYDAY = frozenset(
    word
    for phrase in frozenset().union(
        GLUE, STATING, CONDITIONS, COURTESIES, BREAKS, LIGHT_VERBS, YES, NO, ORDINALS, {"let", "bye"}
    )
    for word in phrase.split()
)
