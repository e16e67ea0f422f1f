#include "sepset/run/cancellation.hpp"

namespace sepset {

void fail_as_stopped() {
  throw Stopped("stopped before the answer was complete", ErrorKind::stopped);
}

}  // namespace sepset
