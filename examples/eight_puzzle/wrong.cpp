// Wrong eight puzzle solver: a breadth-first search that checks only the ends of the string, so
// the blank can wrap from the end of one row to the start of the next.
// Least failing input: 123785406, seven moves from the goal, which gets 5. Every board nearer
// than that is answered correctly.
#include <iostream>
#include <queue>
#include <string>
#include <unordered_map>
#include <utility>

const std::string GOAL = "123804765";

int solve(const std::string& start) {
    std::unordered_map<std::string, int> moves{{start, 0}};
    std::queue<std::string> queue;
    for (queue.push(start); !queue.empty(); queue.pop()) {
        std::string board = queue.front();
        int depth = moves[board], blank = board.find('0');
        if (board == GOAL) return depth;
        for (int step : {-3, 3, -1, 1}) {
            int square = blank + step;
            if (square < 0 || square >= 9) continue;
            std::string next = board;
            std::swap(next[blank], next[square]);
            if (moves.emplace(next, depth + 1).second) queue.push(next);
        }
    }
    return -1;
}

int main() {
    std::string start;
    if (!(std::cin >> start) || start.size() != 9) return 1;
    std::cout << solve(start) << '\n';
}
