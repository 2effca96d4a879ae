from kortspill.conformance import conformance_tests

TestAuction = conformance_tests("auction:GAME")
