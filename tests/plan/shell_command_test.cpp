#include "engine/plan/preview/shell_command.h"

#include <algorithm>

#include "engine/jobs/job_option.h"
#include "engine/jobs/store/job_record.h"
#include "tests/jobs/job_site.h"
#include "tests/support/test.h"

using namespace framemill;

namespace {

/// Between them, they set every option. One job cannot, since a cluster takes no `--gpus`.
std::vector<jobs::JobSettings> unusualJobs(const jobs::JobSite& site) {
    const jobs::JobSettings here{.id = "here",
                                 .name = "-Bob's $HOME",
                                 .definition = R"({"version": "1.0", "steps": [],
            "inputs": [{"type": "WorkflowImage", "name": "image"},
                       {"type": "WorkflowParameter", "name": "site"},
                       {"type": "WorkflowParameter", "name": "camera"}],
            "outputs": [{"type": "JsonField", "name": "picture", "selector": "$inputs.image"}]})",
                                 .parameters = R"({"site": "north"})",
                                 .modelFolders = {site.path("b b"), site.path("caf\xe9")},
                                 .modelFiles = {{"x/1", site.path("m=1.onnx")}, {"y/1", site.path("y.onnx")}},
                                 .maxVideoFps = 1.0 / 3,
                                 .rawVideoFps = 12.5,
                                 .bands = "4,3,2",
                                 .saveImageOutputs = true,
                                 .saveVideo = true,
                                 .imageOutputsToSave = {"picture"},
                                 .imageFormat = media::ImageFormat::Jpeg,
                                 .metadataMapping = {{"camera", "serial number"}},
                                 .input = site.path("in"),
                                 .output = site.path("out here"),
                                 .aggregationFormat = jobs::AggregationFormat::Csv,
                                 .machineType = jobs::MachineType::Cpu,
                                 .workersPerMachine = 2,
                                 .maxRuntimeSeconds = 1234.5,
                                 .maxMemory = 5'000'000'001,
                                 .maxImageFailureRate = 0,
                                 .chunkSize = 7,
                                 .allowNetwork = true,
                                 .allowPython = true,
                                 .gpus = "0",
                                 .maxParallelTasks = 3,
                                 .shardSize = 11};
    jobs::JobSettings there = here;
    there.id = "there";
    there.output = site.path("out there");
    there.backend = jobs::Backend::Slurm;
    there.gpus.clear();
    there.slurmOptions = {"--time=5", "comment=two words"};
    return {here, there};
}

}  // namespace

class ShellCommandTest : public QObject {
    Q_OBJECT
private slots:
    void noOptionIsLostFromStoreToCommandToStore() {
        const jobs::JobSite site;
        site.addImages(1);
        site.write("in/000.png.json", R"({"serial number": 5})");
        // A cluster that takes no job, which is then stored all the same.
        for (const std::string program : {"sbatch", "scancel", "scontrol", "squeue"}) {
            site.write("bin/" + program, program == "sbatch" ? "#!/bin/sh\nexit 1\n" : "#!/bin/sh\n");
            std::filesystem::permissions(site.path("bin/" + program), std::filesystem::perms::owner_all);
        }
        const std::vector<jobs::JobSettings> samples = unusualJobs(site);
        for (const jobs::JobOption& option : jobs::jobOptions()) {
            // The command reads a batch by its id, and these two come from that.
            if (option.is(&jobs::JobSettings::inputIsList) || option.is(&jobs::JobSettings::labels)) continue;
            QVERIFY2(!std::ranges::all_of(samples, [&](const auto& job) { return option.isDefaultIn(job); }),
                     ("No sample sets " + std::string(option.storedName)).c_str());
        }

        jobs::JobStore first(site.path("first")), second(site.path("data"));
        for (const jobs::JobSettings& job : samples) {
            const jobs::JobSettings stored = jobs::JobRecord::create(first, job, {}, job.id).settings();
            site.write("run.sh", "CUDA_VISIBLE_DEVICES=0 PATH=$PWD/bin:$PATH " +
                                     plan::shellCommandFor(stored, "", {}, site.path("data")));
            QProcess shell;
            shell.setWorkingDirectory(site.path().c_str());
            shell.setProcessChannelMode(QProcess::MergedChannels);
            shell.start("sh", {"run.sh"});
            VERIFY_STATUS(jobs::JobSite::finish(shell), job.backend == jobs::Backend::Local ? 0 : 1);
            const jobs::JobSettings arrived = jobs::JobRecord(second, job.id).settings();
            for (const jobs::JobOption& option : jobs::jobOptions())
                QVERIFY2(!option.differs(job, arrived), std::string(option.storedName).c_str());
            QVERIFY(arrived == job);
        }
    }
};
FRAMEMILL_TEST(ShellCommandTest)
#include "shell_command_test.moc"
