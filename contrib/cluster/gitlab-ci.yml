# Shards as parallel jobs in GitLab CI. Copy this into .gitlab-ci.yml, put your runner in place of
# `tspec-run tests`, and set the variable XTC_IMAGE to a container image that has xtc.
stages: [test, report]

default:
  image: $XTC_IMAGE

shard:
  stage: test
  parallel: 4
  script:
    - tspec-run tests --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL" --exit-zero -o "shard-$CI_NODE_INDEX.xml"
  artifacts:
    when: always
    paths: [shard-*.xml]

# This job is the gate. Trouble goes into each file, and the last command fails the job for it.
report:
  stage: report
  when: always
  script:
    - xtc-junit --complete shard-*.xml -o junit.xml || true
    - xtc-html --complete shard-*.xml -o report.html || true
    - xtc-text --complete shard-*.xml
  artifacts:
    when: always
    paths: [report.html]
    reports:
      junit: junit.xml
