name: build

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  # The black-box tests drive shell scripts and signals, so the whole suite runs on Linux.
  verify:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      matrix:
        java: [17, 21, 25]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: ${{ matrix.java }}
          cache: maven
      - run: .ci/run

  use:
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        java: [17, 25]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: ${{ matrix.java }}
          cache: maven
      - run: mvn -B install -DskipTests
      - run: mvn -B test -pl shm-transport,collectives,api
      - run: mvn -B test -f examples/maven-project/pom.xml
      - if: runner.os != 'Windows'
        run: bin/huddle run -np 4 examples/Heat.java
      - if: runner.os == 'Windows'
        shell: cmd
        run: bin\huddle.cmd run -np 4 examples\Heat.java
