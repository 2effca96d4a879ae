from kortspill.conformance import conformance_tests

TestKuhnPoker = conformance_tests("kuhn")
