// Wrong knights solver: it prints no newline after -1, so the next answer runs into it.
// Least failing input: two boards, one at distance 16 and then the goal, which print as "-10".
// A -1 that comes last passes wherever trailing whitespace is ignored.
#include "search.h"

int main() {
    for (int t = read_count(); t > 0; t--) {
        int answer = solve(read_board());
        if (answer == -1)
            std::printf("-1");
        else
            std::printf("%d\n", answer);
    }
}
