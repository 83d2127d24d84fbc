from enum import Enum

from .. import Seeded


class AutoresetMode(Enum):
    NEXT_STEP = "NextStep"
    SAME_STEP = "SameStep"
    DISABLED = "Disabled"


class VectorEnv(Seeded):
    def close(self):
        self.close_extras()
