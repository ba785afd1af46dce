// Two sum: a correct solver that sorts and closes in from both ends.
// It often picks a different pair from brute.py, so comparing the two needs checker.py.
#include <algorithm>
#include <cstdio>
#include <utility>
#include <vector>

int main() {
    int n, target;
    if (std::scanf("%d %d", &n, &target) != 2) return 1;
    std::vector<std::pair<int, int>> items(n);  // value, position
    for (int i = 0; i < n; i++) {
        if (std::scanf("%d", &items[i].first) != 1) return 1;
        items[i].second = i + 1;
    }
    std::sort(items.begin(), items.end());
    for (int low = 0, high = n - 1; low < high;) {
        int sum = items[low].first + items[high].first;
        if (sum == target) {
            std::printf("%d %d\n", items[low].second, items[high].second);
            return 0;
        }
        if (sum < target)
            low++;
        else
            high--;
    }
    std::puts("-1");
}
