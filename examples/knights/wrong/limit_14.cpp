// Wrong knights solver: deepening stops at 14, one short of the limit.
// Least failing input: one board at distance 15, which gets -1.
#include "search.h"

int main() {
    for (int t = read_count(); t > 0; t--)
        std::printf("%d\n", solve(read_board(), /*first=*/0, /*last=*/14));
}
