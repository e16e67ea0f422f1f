"""Exhausted memory is an exception, after which the package still works."""

import subprocess

import pytest

PROGRAM = """
import re, resource, numpy, sepset
chain = sepset.Graph("".join(f"X{{i}} -> X{{i + 1}};" for i in range(50_000)))
words = {{"a": numpy.array([f"word number {{i}} of many" for i in range(200_000)], dtype=object)}}
numbers = numpy.zeros((2_000_000, 4))
with open("/proc/self/status") as status:
    used = 1024 * int(re.search(r"VmSize:\\s*(\\d+)", status.read())[1])
before = resource.getrlimit(resource.RLIMIT_AS)
for megabytes in (1, 12, 24, 64):
    resource.setrlimit(resource.RLIMIT_AS, (used + (megabytes << 20), before[1]))
    try:
        {call}
    except (MemoryError, sepset.Error):
        print("refused")
    resource.setrlimit(resource.RLIMIT_AS, before)
print(sepset.count_members("A -> B"))
"""


@pytest.mark.parametrize(
    "call",
    [
        "str(chain)",
        "sepset.essential(chain)",
        "sepset.random_graph('dag', 5_000_000, 4)",
        "sepset.learn(words)",
        "sepset.learn(numbers)",
    ],
)
def test_exhausted_memory_is_an_exception(python, call):
    done = subprocess.run(
        [*python, "-c", PROGRAM.format(call=call)], capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stderr
    assert done.stdout.startswith("refused\n")
    assert done.stdout.endswith("\n2\n")
