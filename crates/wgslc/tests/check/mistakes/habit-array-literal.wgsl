const primes = [2, 3, 5];
