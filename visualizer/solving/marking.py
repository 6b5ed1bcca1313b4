"""Marks a pile of hand-ins. Every mark is worked out again from the answers."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from scenes.language.errors import InputError
from visualizer.running.homework import Homework, small_enough
from visualizer.running.request import Request
from visualizer.solving.attempt import Attempt
from visualizer.solving.hand_ins import HandIn, exercise_of, hand_ins_in, numbers_of

#: A task, as it is known across students: its phase, and which task of that phase it is, from 1.
TaskName = tuple[str, int]


class Marked(NamedTuple):
    file: str
    hand_in: HandIn
    attempt: Attempt
    names: dict[int, TaskName]

    @property
    def mark(self) -> int:
        return sum(self.attempt.marks.values())


class Pile:
    def __init__(self, request: Request) -> None:
        self._homework = Homework(small_enough(request))
        self.request = self._homework.original.request
        self.say = request.lesson.say(request.lang)
        #: By ID. Of several hand-ins with one ID, the first is marked.
        self.marked: dict[str, Marked] = {}
        #: What was not marked: the file, and why.
        self.faults: list[tuple[str, str]] = []
        self._repeats: Counter[str] = Counter()

    def take(self, name: str, content: bytes) -> Iterator[None]:
        """Pauses after each hand-in."""
        for file, found in hand_ins_in(name, content):
            try:
                if isinstance(found, InputError):
                    raise found
                self._take(file, found)
            except InputError as error:
                self.faults.append((file, error.message.text(self.say)))
            yield

    def _take(self, file: str, hand_in: HandIn) -> None:
        student = hand_in.student
        if hand_in.exercise != exercise_of(self.request):
            raise InputError(
                "solving:faults.other_task", student=student, lesson=str(hand_in.exercise.get("lesson"))[:40]
            )
        if not student:
            raise InputError("solving:faults.no_id")
        own = self._homework.of(student)
        if hand_in.numbers != numbers_of(own.request):
            raise InputError("solving:faults.other_numbers", student=student)
        attempt = Attempt(own.tasks, hand_in.log, hand_in.lang)
        phases = [own.run.stops[step].phase for step in attempt.tasks]
        names = {step: (phases[at], phases[: at + 1].count(phases[at])) for at, step in enumerate(attempt.tasks)}
        marked = Marked(file, hand_in, attempt, names)
        first = self.marked.setdefault(student, marked)
        if first is marked:
            return
        if first.hand_in.log == hand_in.log:
            raise InputError("solving:faults.copy", student=student, file=first.file)
        self._repeats[student] += 1
        raise InputError("solving:faults.duplicate", student=student, file=first.file, mark=marked.mark)

    def _title(self, name: TaskName) -> str:
        phase, count = name
        title = self.say.get(f"phases.{phase}", phase)
        return title if count == 1 else f"{title} {count}"

    def _task_names(self) -> list[TaskName]:
        return list(dict.fromkeys(name for marked in self.marked.values() for name in marked.names.values()))

    def rows(self) -> Iterator[list[str | float]]:
        """A header, and a row for each student. The columns' names are the same in either language."""
        names = self._task_names()
        yield ["student", "mark", "out_of", "percent", *map(self._title, names), "file", "note"]
        for student, marked in sorted(self.marked.items()):
            attempt = marked.attempt
            by_name = {marked.names[step]: mark for step, mark in attempt.marks.items()}
            notes = [self.say("solving:notes.unfinished")] if attempt.step is not None else []
            notes += [self.say("solving:notes.duplicate")] if self._repeats[student] else []
            percent = round(100 * marked.mark / attempt.most_marks, 1)
            tasks = (by_name.get(name, "") for name in names)
            yield [student, marked.mark, attempt.most_marks, percent, *tasks, marked.file, "; ".join(notes)]

    def summary(self) -> list[str]:
        """How the class did, and the steps that it got wrong, the worst first."""
        if not self.marked:
            return [self.say("solving:summary.none")]
        shares = [marked.mark / marked.attempt.most_marks for marked in self.marked.values()]
        wrong: Counter[TaskName] = Counter()
        slips: dict[TaskName, Counter[str]] = {name: Counter() for name in self._task_names()}
        for marked in self.marked.values():
            for step, standings in marked.attempt.standings.items():
                missed = [standing.first for standing in standings if standing.first and not standing.earned]
                wrong.update([marked.names[step]] if missed else [])
                slips[marked.names[step]].update({verdict.slip for verdict in missed if verdict.slip})
        sentences = [self.say("solving:summary.marked", n=len(shares), mean=sum(shares) / len(shares))]
        for name, count in wrong.most_common():
            sentence = self.say("solving:summary.wrong", task=self._title(name), n=count, of=len(shares))
            for slip, times in slips[name].most_common(2):
                sentence += " " + self.say("solving:summary.slip", n=times, slip=self.say(f"slips.{slip}"))
            sentences.append(sentence)
        return [str(sentence) for sentence in sentences]
