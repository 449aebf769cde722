let gravity = 9.81;
