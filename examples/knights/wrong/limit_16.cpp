// Wrong knights solver: deepening goes on to 16, one past the limit.
// Least failing input: one board at distance 16, which gets 16 instead of -1.
#include "search.h"

int main() {
    for (int t = read_count(); t > 0; t--)
        std::printf("%d\n", solve(read_board(), /*first=*/0, /*last=*/16));
}
