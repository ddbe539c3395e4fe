"""Short games to review."""


def squander(world, ann, bob, options=""):
    """ann throws the first round of three away, and then both play as the computer would."""
    ann.send(f"start simcapitalism ann bob rounds=3 pace=off {options}")
    bob.send("bid none; buy 2")
    ann.send("bid none; buy 0")
    world.play_out()


def quick_game(ann, bob):
    ann.send("start oddpot bob rounds=1; pick 1")
    bob.send("pick 2")


def reviewed(user, command="review"):
    """All that the user is told, once the work is done."""
    start = len(user.private)
    user.send(command)
    user.world.wait(2)
    return "\n".join(user.private[start:])


def found(world, number=1):
    record = world.storage.table(number).record
    return world.bot.club.reviews.kept(record, world.registry.get(record.game))
