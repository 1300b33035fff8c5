"""Exam questions on lessons 19-24."""

from fractions import Fraction
from math import log
from random import Random

from treekit.course.exam.question import Question, deal, kind, redraw_if, shuffled
from treekit.course.exam.working import _, added, dot, mean, show, squares, step, tenths


@kind(lesson=19)
def bias_and_variance(rng: Random) -> Question:
    truth, predictions = rng.randrange(8, 16), rng.sample(range(5, 18), 4)
    centre = mean(predictions)
    redraw_if(centre.denominator > 1 or centre == truth)
    bias, variance = (centre - truth) ** 2, mean([(p - centre) ** 2 for p in predictions])
    return Question(
        _(
            "At one point the true value is {y}. Trees grown on four samples give these "
            "predictions there. For the variance, divide by 4.",
            y=truth,
        ),
        [{_("sample"): range(1, 5), _("prediction"): predictions}],
        {_("The squared bias"): bias, _("The variance"): variance},
        [
            step(_("The mean prediction"), f"({added(predictions)}) / 4", centre),
            step(_("The squared bias"), f"({centre} − {truth})²", bias),
            step(_("The variance"), f"({squares(p - centre for p in predictions)}) / 4", variance),
        ],
    )


@kind(lesson=19)
def variance_of_a_forest(rng: Random) -> Question:
    variance, n_trees = rng.randrange(20, 100, 10), rng.choice([4, 5, 10, 20])
    rho = Fraction(rng.randrange(1, 9), 10)
    floor, rest = rho * variance, (1 - rho) * variance / n_trees
    return Question(
        _("A forest averages B trees. Each has the variance σ², and each pair the correlation ρ."),
        [{"σ²": [variance], "ρ": [rho], "B": [n_trees]}],
        {_("The variance of the forest"): floor + rest, _("Its limit as B grows forever"): floor},
        [
            step("ρσ² + (1 − ρ)σ²/B", added([floor, rest]), floor + rest),
            _("Only the second term shrinks as B grows."),
        ],
    )


@kind(lesson=20)
def adaboost_update(rng: Random) -> Question:
    weights = [Fraction(n, 20) for n in deal(rng, 20, 5)]
    wrong = sorted(rng.sample(range(5), 2))
    missed = [weights[row] for row in wrong]
    error = missed[0] + missed[1]
    redraw_if(not Fraction(1, 5) <= error < Fraction(1, 2))
    odds = (1 - error) / error
    after = [w * (odds if row in wrong else 1) / (2 - 2 * error) for row, w in enumerate(weights)]
    results = [_("wrong") if row in wrong else _("correct") for row in range(5)]
    return Question(
        _(
            "AdaBoost, with two classes and a learning rate of 1, has just fitted a stump to five "
            "weighted rows."
        ),
        [{_("row"): range(1, 6), _("weight"): weights, _("the stump is"): results}],
        {
            _("The stump's weighted error"): error,
            _("The five new weights, which add up to 1"): after,
        },
        [
            step(_("The stump's weighted error"), added(missed), error),
            step(_("The factor for a wrong row"), f"{show(1 - error)} / {show(error)}", odds),
            _("The weights now add up to {total}, so divide each by that.", total=2 * (1 - error)),
        ],
    )


@kind(lesson=20)
def adaboost_vote(rng: Random) -> Question:
    logs = {odds: Fraction(round(100 * log(odds)), 100) for odds in range(2, 10)}
    odds, votes = rng.sample([*logs], 3), shuffled(rng, [1, -1, rng.choice([1, -1])])
    says = [logs[each] for each in odds]
    total = sum(say * vote for say, vote in zip(says, votes, strict=True))
    redraw_if(abs(total) < Fraction(1, 10))
    errors, verdict = [Fraction(1, each + 1) for each in odds], [total, 1 if total > 0 else -1]
    return Question(
        _(
            "Three stumps of AdaBoost vote on one row. The learning rate is 1. Give each say with "
            "no factor ½, and take logarithms from the second table."
        ),
        [
            {_("stump"): [1, 2, 3], _("weighted error"): errors, _("vote"): votes},
            {"x": [*logs], "ln x": [*logs.values()]},
        ],
        {_("The three says"): says, _("The weighted vote F, then the predicted class"): verdict},
        [
            _("A say is ln((1 − e) / e). Here (1 − e) / e is {odds}.", odds=odds),
            step("F", dot(says, votes), total),
            _("The predicted class is the sign of F."),
        ],
    )


@kind(lesson=21)
def leaf_weight(rng: Random) -> Question:
    g = [*rng.sample(range(-9, 0), 2), *rng.sample(range(1, 10), 2)]
    h, penalty = rng.choices(range(1, 4), k=4), rng.choice([1, 2])
    sums = [(sum(g[part]), sum(h[part]) + penalty) for part in (slice(2), slice(2, 4), slice(4))]
    values = [Fraction(-total, below) for total, below in sums[:2]]
    left, right, parent = (Fraction(total**2, below) for total, below in sums)
    redraw_if(parent == 0 or any(10 % each.denominator for each in (*values, parent)))
    gain, names = left + right - parent, (_("Left leaf"), _("Right leaf"), _("Parent"))
    return Question(
        _(
            "A boosted tree splits four rows at x ≤ 2.5, with λ = {penalty}. Each row has a "
            "gradient g and a hessian h. Leave out the learning rate. Give the gain with no "
            "factor ½, and do not subtract γ.",
            penalty=penalty,
        ),
        [{"x": range(1, 5), "g": g, "h": h}],
        {_("The values of the left and right leaves"): values, _("The gain of the split"): gain},
        [
            *map(step, names, ["(G, H + λ)"] * 3, (f"({show(list(pair))})" for pair in sums)),
            _("A leaf's value is −G / (H + λ). The gain comes from G² / (H + λ)."),
            step(_("Gain"), f"{added([left, right])} − {show(parent)}", gain),
        ],
    )


@kind(lesson=22)
def brier_score(rng: Random) -> Question:
    chances, y = tenths(rng.sample(range(1, 10), 5)), shuffled(rng, [0, 0, 0, 1, 1])
    errors = [p - label for p, label in zip(chances, y, strict=True)]
    score = mean([error**2 for error in errors])
    return Question(
        _(
            "A model gives each row a probability p that y is 1. Use all five rows, and the Brier "
            "score that runs from 0 to 1."
        ),
        [{"p": chances, "y": y}],
        {_("The mean of p minus the mean of y"): mean(errors), _("The Brier score"): score},
        [
            step(_("The difference of the means"), f"{show(mean(chances))} − 0.4", mean(errors)),
            step(_("The Brier score"), f"({squares(errors)}) / 5", score),
        ],
    )


@kind(lesson=22)
def threshold_from_costs(rng: Random) -> Question:
    total = rng.choice([20, 25, 50])
    alarm = rng.randrange(2, total // 2 - 1)
    miss, threshold = total - alarm, Fraction(alarm, total)
    chances = [Fraction(n, 100) for n in rng.sample(range(2, 70), 5)]
    flagged = [p for p in chances if p > threshold]
    redraw_if(threshold in chances or len(flagged) in (0, 5))
    return Question(
        _(
            "A false alarm costs {alarm}, a missed fault costs {miss}, and a right answer costs "
            "nothing. The probabilities are well calibrated. Aim for the lowest expected cost.",
            alarm=alarm,
            miss=miss,
        ),
        [{_("row"): range(1, 6), _("probability of a fault"): chances}],
        {
            _("The best threshold for any future row"): threshold,
            _("The number of these five rows that should raise an alarm"): len(flagged),
        },
        [
            _("Raise an alarm when p × {miss} > (1 − p) × {alarm}.", miss=miss, alarm=alarm),
            step(_("The threshold"), f"{alarm}/{total}", threshold),
            _("These probabilities are above it: {p}.", p=flagged),
        ],
    )


@kind(lesson=23)
def shapley_values(rng: Random) -> Question:
    none, a, b, both = rng.sample(range(10, 60, 2), 4)
    redraw_if(both - b == a - none)
    adds = {"a": [a - none, both - b], "b": [b - none, both - a]}
    return Question(
        _(
            "A model has two features. The table gives its expected prediction for one row, when "
            "only some of that row's features are known."
        ),
        [{_("known"): [_("neither"), "a", "b", _("a and b")], _("prediction"): [none, a, b, both]}],
        {_("The Shapley value of {name}", name=name): mean(adds[name]) for name in adds},
        [
            _("Average what a feature adds when it comes first, and when it comes second."),
            *(step(name, f"({added(pair)}) / 2", mean(pair)) for name, pair in adds.items()),
        ],
    )


@kind(lesson=24)
def beat_the_baseline(rng: Random) -> Question:
    late = rng.sample(range(20, 70), 4)
    wrong = [n + rng.choice([-12, -9, -7, -4, -2, 3, 5]) for n in late]
    worse = [month + 1 for month in range(4) if wrong[month] > late[month]]
    saved = Fraction(sum(late) - sum(wrong), 1000)
    redraw_if(len(worse) != 1 or saved <= 0)
    return Question(
        _("A model is tested on 250 flights a month. The baseline says that no flight is late."),
        [{_("month"): range(1, 5), _("late flights"): late, _("the model's mistakes"): wrong}],
        {
            _("The baseline's error rate minus the model's, over all four months"): saved,
            _("The month in which the baseline beats the model"): worse[0],
        },
        [
            _("The baseline is wrong on exactly the late flights. Compare the months one by one."),
            step(_("Over all four months"), f"({sum(late)} − {sum(wrong)}) / 1000", saved),
        ],
    )
