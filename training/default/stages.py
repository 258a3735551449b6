"""The stages of training: the teacher learns, it judges the stories, and the student learns."""

from collections.abc import Callable
from pathlib import Path

from . import teacher
from .examples import Curriculum
from .finetune import Schedule, finetune
from .trainable import Trainable

STUDENT = "sentence-transformers/all-MiniLM-L6-v2"
TEACHER = "sentence-transformers/all-mpnet-base-v2"

_OF_TEACHER = Schedule(epochs=1, rate=6e-4, batches_per_step=2)
_OF_STUDENT = Schedule(epochs=3, rate=2e-4, batches_per_step=4)


def trained_student(
    examples: Curriculum, folder: Path, progress_of: Callable[[str], Callable[[float], None]]
) -> Trainable:
    """`folder` holds the checkpoints. `progress_of` gives a stage's progress callback."""
    lessons = [teacher.lesson(story) for story in examples.stories]
    large = teacher.untrained(TEACHER, lessons)
    finetune(large, lessons, _OF_TEACHER, folder / "teacher.pt", progress_of("Teacher"))

    stories = examples.stories + examples.doubtful
    lessons = teacher.taught(large, stories, folder, progress_of("Judging")) + examples.untaught

    student = Trainable(STUDENT)
    finetune(student, lessons, _OF_STUDENT, folder / "student.pt", progress_of("Student"))
    return student
