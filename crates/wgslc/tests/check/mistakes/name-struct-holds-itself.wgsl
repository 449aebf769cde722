struct Node { next: Node }
