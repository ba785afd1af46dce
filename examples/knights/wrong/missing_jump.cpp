// Wrong knights solver: the jump (-2, -1) is missing from the table.
// Least failing input: the board at distance 1 whose empty square is in row 5, column 4, and so
// needs that jump to reach the centre.
#include "search.h"

int main() {
    const Jumps jumps = {{1, 2}, {1, -2}, {-1, 2}, {-1, -2}, {2, 1}, {2, -1}, {-2, 1}};
    for (int t = read_count(); t > 0; t--)
        std::printf("%d\n", solve(read_board(), /*first=*/0, /*last=*/15, jumps));
}
