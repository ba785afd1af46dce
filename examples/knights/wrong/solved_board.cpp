// Wrong knights solver: deepening starts at 1, so it never answers 0.
// Least failing input: the goal board, which gets 1. Every other board is answered correctly.
#include "search.h"

int main() {
    for (int t = read_count(); t > 0; t--)
        std::printf("%d\n", solve(read_board(), /*first=*/1, /*last=*/15));
}
