#include "engine/media/input_listing.h"

#include <fcntl.h>
#include <sys/stat.h>

#include "engine/base/errors.h"
#include "tests/media/samples.h"
#include "tests/support/test.h"

using namespace framemill;
using namespace framemill::media;
namespace fs = std::filesystem;

namespace {

using Names = std::vector<std::string>;

Names namesIn(const InputListing& listing) {
    Names names;
    for (const InputFile& file : listing.files) names.push_back(file.relativePath);
    return names;
}

}  // namespace

class InputListingTest : public QObject {
    Q_OBJECT
private slots:
    void findsMediaAtAnyDepthInByteOrder() {
        const Names names{"C.MP4",     "IMG_1.JPG", "a [1]+%d, 'x'.png",
                          "b.Jpeg",    "site1.jpg", "site1/cam2/2024/x.jpg",
                          "사진.webp", "\xff.tif"};
        const SampleFolder folder;
        for (const std::string& name : names) folder.write(name, "x");
        const InputListing listing = listInputs(folder.path());
        QCOMPARE(namesIn(listing), names);
        QCOMPARE(listing.files[0].kind, MediaKind::Video);
        QCOMPARE(listing.files[1].kind, MediaKind::Image);
        QCOMPARE(listing.skipped, 0);
    }

    void clutterIsCountedAndSkipped() {
        const SampleFolder folder;
        for (const char* name :
             {"a.jpg", "._a.jpg", ".DS_Store", "Thumbs.db", "jpg", ".Trashes/b.jpg", "@eaDir/c.jpg"})
            folder.write(name, "x");
        QCOMPARE(mkfifo((folder.path() / "pipe.jpg").c_str(), 0600), 0);
        const InputListing listing = listInputs(folder.path());
        QCOMPARE(namesIn(listing), Names{"a.jpg"});
        QCOMPARE(listing.skipped, 7);
    }

    void oneFileIsListedByItsNameWithSizeAndTime() {
        const SampleFolder folder;
        const fs::path file = folder.write("sub/a.png", "12345");
        const timespec times[2] = {{}, {1'700'000'000, 250'000'000}};
        QCOMPARE(utimensat(AT_FDCWD, file.c_str(), times, 0), 0);
        const InputListing listing = listInputs(file);
        QCOMPARE(namesIn(listing), Names{"a.png"});
        QVERIFY(fs::equivalent(listing.root / "a.png", file));
        QCOMPARE(listing.files[0].size, 5);
        QCOMPARE(listing.files[0].modified, 1'700'000'000'250'000);
    }

    void linksAreFollowedButNotInCircles() {
        const SampleFolder folder;
        folder.write("in/sub/a.jpg", "x");
        folder.write("elsewhere/b.jpg", "x");
        fs::create_directory_symlink("..", folder.path() / "in/sub/loop");
        fs::create_directory_symlink("../elsewhere", folder.path() / "in/linked");
        fs::create_symlink("nowhere", folder.path() / "in/dangling.jpg");
        QCOMPARE(namesIn(listInputs(folder.path() / "in")),
                 (Names{"dangling.jpg", "linked/b.jpg", "sub/a.jpg"}));
    }

    void excludedFoldersAreLeftOutUnderAnyName() {
        const SampleFolder folder;
        folder.write("a.jpg", "x");
        folder.write("out/images/b.jpg", "x");
        fs::create_directory_symlink("out", folder.path() / "latest");
        const std::vector excluded{folder.path() / "out/", folder.path() / "not-yet"};
        QCOMPARE(namesIn(listInputs(folder.path(), excluded)), Names{"a.jpg"});
    }

    void nothingUsableIsRefused() {
        const SampleFolder folder;
        const fs::path notes = folder.write("notes.txt", "x");
        VERIFY_CONTAINS(messageOf<Refusal>([&] { listInputs(folder.path()); }), "No images or videos");
        VERIFY_CONTAINS(messageOf<Refusal>([&] { listInputs(notes); }), ".jpg");
        VERIFY_CONTAINS(messageOf<Refusal>([&] { listInputs(folder.path() / "gone"); }), "No such file");
    }

    void stopsWhenAsked() {
        const SampleFolder folder;
        std::stop_source stop;
        stop.request_stop();
        QVERIFY_THROWS_EXCEPTION(Stopped, listInputs(folder.path(), {}, stop.get_token()));
    }
};

FRAMEMILL_TEST(InputListingTest)
#include "input_listing_test.moc"
